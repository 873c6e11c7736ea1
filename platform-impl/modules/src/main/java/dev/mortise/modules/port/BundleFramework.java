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
     * Wires each unit's imports to the units given for it.
     *
     * @return the reasons of each unit that stays unresolved
     */
    Map<InstalledBundle, List<String>> resolve(Map<InstalledBundle, Set<InstalledBundle>> candidates);

    @Override
    void close();
}
