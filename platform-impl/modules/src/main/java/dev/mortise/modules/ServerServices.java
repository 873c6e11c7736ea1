package dev.mortise.modules;

import dev.mortise.api.Settings;
import dev.mortise.core.store.jdbc.table.StorageTable;
import dev.mortise.modules.port.Services;
import dev.mortise.modules.port.Unusable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import javax.naming.InitialContext;
import javax.naming.NamingException;

/** Gives each module, by name, what it can inject. */
record ServerServices(Settings settings, HostServices host) implements Function<String, Services> {
    @Override
    public Services apply(String module) {
        return new Services(
                settings,
                host.runs(),
                new StorageTable(host.database(), module),
                host.tracer(),
                host.executor(),
                this::lookUp);
    }

    /** Only the executor's threads have the application's naming context. */
    @SuppressWarnings("BanJNDI") // the name is from an annotation in a module, which is trusted code
    private Object lookUp(String name) {
        var lookup = new FutureTask<>(() -> InitialContext.doLookup(name));
        host.executor().execute(lookup);
        try {
            return lookup.get();
        } catch (ExecutionException e) {
            String cause = e.getCause() instanceof NamingException naming ? naming.getExplanation() : e.getMessage();
            throw new Unusable("the server has no resource '" + name + "' (" + cause
                    + "). Define it in the server's configuration, or correct the name.");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Unusable("the lookup of '" + name + "' did not end.");
        }
    }
}
