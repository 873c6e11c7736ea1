package dev.mortise.modules.port;

import java.util.List;
import java.util.Set;

/** One installed copy of a JAR or of an agent file. */
public interface InstalledBundle {
    /** The bundles that this one's imports are wired to. */
    Set<InstalledBundle> providers();

    /**
     * Boots the container of a resolved bundle, on the calling thread.
     *
     * @param exporters the containers of its providers, whose exported beans it can inject
     * @throws UnusableModule after releasing whatever was started
     */
    ModuleContainer start(
            ModuleIdentity identity,
            InjectableServices services,
            List<ModuleContainer> exporters,
            StartPurpose purpose);

    /** The class loader is released once every bundle that is wired to this one is uninstalled too. */
    void uninstall();
}
