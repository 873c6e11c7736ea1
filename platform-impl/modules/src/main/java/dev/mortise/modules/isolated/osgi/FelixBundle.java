package dev.mortise.modules.isolated.osgi;

import dev.mortise.modules.isolated.cdi.WeldModuleContainer;
import dev.mortise.modules.port.FrameworkOptions;
import dev.mortise.modules.port.InjectableServices;
import dev.mortise.modules.port.InstalledBundle;
import dev.mortise.modules.port.ModuleContainer;
import dev.mortise.modules.port.ModuleIdentity;
import dev.mortise.modules.port.StartPurpose;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.osgi.framework.Bundle;
import org.osgi.framework.wiring.BundleWiring;

/** A module's JAR as the framework holds it. */
record FelixBundle(Bundle bundle, FelixFramework framework, FrameworkOptions options) implements InstalledBundle {
    @Override
    public Set<InstalledBundle> providers() {
        return bundle.adapt(BundleWiring.class).getRequiredWires(null).stream()
                .map(wire -> wire.getProvider().getBundle())
                .filter(provider -> !provider.equals(bundle))
                .flatMap(provider -> framework.find(provider).stream())
                .collect(Collectors.toSet());
    }

    @Override
    public ModuleContainer start(
            ModuleIdentity identity,
            InjectableServices services,
            List<ModuleContainer> exporters,
            StartPurpose purpose) {
        var container = new WeldModuleContainer(
                bundle,
                identity,
                exporters.stream().map(WeldModuleContainer.class::cast).toList(),
                options);
        container.start(services, purpose);
        return container;
    }

    @Override
    public void uninstall() {
        framework.uninstall(bundle);
    }
}
