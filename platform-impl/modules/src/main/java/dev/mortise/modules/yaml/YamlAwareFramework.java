package dev.mortise.modules.yaml;

import static java.util.Objects.requireNonNull;

import dev.mortise.modules.port.BundleFramework;
import dev.mortise.modules.port.InstalledBundle;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Lets the host install agent files wherever it installs JARs. They import nothing, so they always resolve. */
public final class YamlAwareFramework implements BundleFramework {

    private final BundleFramework jars;
    private final int maxDepth;

    /** @param maxDepth how many levels a file may nest */
    public YamlAwareFramework(BundleFramework jars, int maxDepth) {
        this.jars = jars;
        this.maxDepth = maxDepth;
    }

    @Override
    public InstalledBundle install(Path file) {
        return AgentFiles.isAgentFile(file.toString()) ? new YamlBundle(file, maxDepth) : jars.install(file);
    }

    @Override
    public Map<InstalledBundle, List<String>> resolve(Map<InstalledBundle, Set<InstalledBundle>> allowedProviders) {
        return jars.resolve(jarsAmong(allowedProviders.keySet()).stream()
                .collect(Collectors.toMap(
                        Function.identity(), jar -> jarsAmong(requireNonNull(allowedProviders.get(jar))))));
    }

    @Override
    public void close() {
        jars.close();
    }

    private static Set<InstalledBundle> jarsAmong(Set<InstalledBundle> units) {
        return units.stream().filter(bundle -> !(bundle instanceof YamlBundle)).collect(Collectors.toSet());
    }
}
