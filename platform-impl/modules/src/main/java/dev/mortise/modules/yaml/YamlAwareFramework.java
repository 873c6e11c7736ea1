package dev.mortise.modules.yaml;

import static java.util.Objects.requireNonNull;

import dev.mortise.modules.port.BundleFramework;
import dev.mortise.modules.port.InstalledBundle;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Lets the host install agent files wherever it installs JARs. They import nothing, so they always resolve. */
public final class YamlAwareFramework implements BundleFramework {
    /** In the home. */
    public static final String FOLDER = "agents";

    /** It passes over the files that editors keep beside an open one. */
    public static final String GLOB = "[!.~]*.{[yY][aA][mM][lL],[yY][mM][lL]}";

    private static final Pattern NAME = Pattern.compile("(?is).*\\.ya?ml");

    private final BundleFramework jars;
    private final int deepest;

    /** @param deepest how many levels a file may nest */
    public YamlAwareFramework(BundleFramework jars, int deepest) {
        this.jars = jars;
        this.deepest = deepest;
    }

    public static boolean isOne(String fileName) {
        return NAME.matcher(fileName).matches();
    }

    @Override
    public InstalledBundle install(Path file) {
        return isOne(file.toString()) ? new YamlBundle(file, deepest) : jars.install(file);
    }

    @Override
    public Map<InstalledBundle, List<String>> resolve(Map<InstalledBundle, Set<InstalledBundle>> candidates) {
        return jars.resolve(jarsAmong(candidates.keySet()).stream()
                .collect(Collectors.toMap(Function.identity(), jar -> jarsAmong(requireNonNull(candidates.get(jar))))));
    }

    @Override
    public void close() {
        jars.close();
    }

    private static Set<InstalledBundle> jarsAmong(Set<InstalledBundle> units) {
        return units.stream().filter(unit -> !(unit instanceof YamlBundle)).collect(Collectors.toSet());
    }
}
