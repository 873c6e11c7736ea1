package dev.mortise.modules;

import dev.mortise.api.Settings;
import dev.mortise.modules.port.InjectableServices;
import dev.mortise.modules.port.UnusableModule;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import javax.naming.InitialContext;
import javax.naming.NamingException;

/** Gives each module, by name, what it can inject. */
record InjectableServicesFactory(Settings settings, HostServices host) implements Function<String, InjectableServices> {
    @Override
    public InjectableServices apply(String module) {
        return new InjectableServices(
                settings,
                host.runs(),
                host.moduleData().storageOf(module),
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
            throw new UnusableModule("the server has no resource '" + name + "' (" + cause
                    + "). Define it in the server's configuration, or correct the name.");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new UnusableModule("the lookup of '" + name + "' did not end.");
        }
    }
}
