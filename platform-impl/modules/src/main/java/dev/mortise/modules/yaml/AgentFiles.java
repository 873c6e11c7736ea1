package dev.mortise.modules.yaml;

import dev.mortise.modules.port.ModuleContainer;
import dev.mortise.modules.port.ModuleIdentity;
import dev.mortise.modules.port.UnusableModule;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Where agent files lie, and how they are named. */
public final class AgentFiles {
    /** In the home. */
    public static final String FOLDER = "agents";

    /** It passes over the files that editors keep beside an open one. */
    public static final String GLOB = "[!.~]*.{[yY][aA][mM][lL],[yY][mM][lL]}";

    private static final Pattern NAME = Pattern.compile("(?is).*\\.ya?ml");

    private AgentFiles() {}

    /**
     * Reads one without a host, as the test kit does.
     *
     * @throws UnusableModule with every problem
     */
    public static ModuleContainer read(Path file, int maxDepth) {
        String name = file.getFileName().toString();
        return new YamlBundle(file, maxDepth).read(new ModuleIdentity(name, name, "0"));
    }

    public static boolean isAgentFile(String fileName) {
        return NAME.matcher(fileName).matches();
    }
}
