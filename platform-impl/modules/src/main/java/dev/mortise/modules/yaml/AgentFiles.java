package dev.mortise.modules.yaml;

import java.util.regex.Pattern;

/** Where agent files lie, and how they are named. */
public final class AgentFiles {
    /** In the home. */
    public static final String FOLDER = "agents";

    /** It passes over the files that editors keep beside an open one. */
    public static final String GLOB = "[!.~]*.{[yY][aA][mM][lL],[yY][mM][lL]}";

    private static final Pattern NAME = Pattern.compile("(?is).*\\.ya?ml");

    private AgentFiles() {}

    public static boolean isAgentFile(String fileName) {
        return NAME.matcher(fileName).matches();
    }
}
