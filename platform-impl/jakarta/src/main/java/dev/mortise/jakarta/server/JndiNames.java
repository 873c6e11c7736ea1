package dev.mortise.jakarta.server;

import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import javax.naming.InitialContext;
import javax.naming.NameNotFoundException;
import javax.naming.NamingException;
import javax.naming.NoInitialContextException;

/** Looks names up in JNDI as the application would. */
public final class JndiNames implements ResourceNames {
    private final Executor executor;
    private final Supplier<Optional<Object>> defaultDataSource;

    /**
     * Call it on a thread that has the application's context. Modules start before any other thread can reach {@code java:comp}, so
     * the default data source is looked up here.
     *
     * @param executor its threads have the application's naming context
     */
    public JndiNames(Executor executor) {
        this.executor = executor;
        this.defaultDataSource = outcomeOf(DEFAULT_DATA_SOURCE);
    }

    /** For a thread that has the application's context. */
    @SuppressWarnings("BanJNDI") // The name is the operator's, or from a module, which is trusted code.
    public static Optional<Object> onThisThread(String name) {
        try {
            return Optional.ofNullable(InitialContext.doLookup(name));
        } catch (NameNotFoundException | NoInitialContextException e) {
            return Optional.empty();
        } catch (NamingException e) {
            throw DeploymentProblem.of("The server cannot provide '" + name + "'", e);
        }
    }

    @Override
    public Optional<Object> find(String name) {
        if (name.equals(DEFAULT_DATA_SOURCE)) {
            return defaultDataSource.get();
        }
        var lookup = new FutureTask<>(() -> outcomeOf(name));
        executor.execute(lookup);
        try {
            return lookup.get().get();
        } catch (ExecutionException e) {
            throw DeploymentProblem.of("The server cannot provide '" + name + "'", e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new DeploymentProblem("The lookup of '" + name + "' was interrupted.");
        }
    }

    private static Supplier<Optional<Object>> outcomeOf(String name) {
        try {
            Optional<Object> found = onThisThread(name);
            return () -> found;
        } catch (DeploymentProblem problem) {
            return () -> {
                throw problem;
            };
        }
    }
}
