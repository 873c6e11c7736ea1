package dev.mortise.modules.port;

import java.util.List;
import java.util.Set;

/** One installed copy of a JAR. */
public interface InstalledBundle {
    /** The units that this one's imports are wired to. */
    Set<InstalledBundle> providers();

    /**
     * Boots the container of a resolved unit, on the calling thread.
     *
     * @param lenders the containers of its providers, whose exported beans it can inject
     * @throws UnusableModule after releasing whatever was started
     */
    ModuleContainer start(ModuleIdentity identity, InjectableServices services, List<ModuleContainer> lenders);

    /** The class loader is released once every unit that is wired to this one is uninstalled too. */
    void uninstall();
}
