package dev.mortise.modules.port;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The OSGi framework. Its methods are called by one thread at a time. */
public interface BundleFramework extends AutoCloseable {
    /** @throws UnusableModule if the manifest is wrong */
    InstalledBundle install(Path jar);

    /**
     * Wires each bundle's imports to the bundles given for it.
     *
     * @return the reasons of each bundle that stays unresolved
     */
    Map<InstalledBundle, List<String>> resolve(Map<InstalledBundle, Set<InstalledBundle>> allowedProviders);

    @Override
    void close();
}
