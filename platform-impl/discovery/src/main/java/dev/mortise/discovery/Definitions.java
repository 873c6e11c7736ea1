package dev.mortise.discovery;

import dev.mortise.core.catalog.Contribution;
import java.util.Map;
import java.util.Set;

/** What one container's beans define. Close it before the container stops. */
public final class Definitions implements AutoCloseable {
    private final Contribution contribution;
    private final Map<String, Set<String>> providers;
    private final BeanInstances instances;

    Definitions(Contribution contribution, Map<String, Set<String>> providers, BeanInstances instances) {
        this.contribution = contribution;
        this.providers = Map.copyOf(providers);
        this.instances = instances;
    }

    public Contribution contribution() {
        return contribution;
    }

    /** The name of each model provider, with the keys that it reads. */
    public Map<String, Set<String>> providers() {
        return providers;
    }

    /** Closes the models that providers made, and destroys the dependent beans. */
    @Override
    public void close() {
        instances.close();
    }
}
