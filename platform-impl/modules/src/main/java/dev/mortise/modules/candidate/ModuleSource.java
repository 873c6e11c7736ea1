package dev.mortise.modules.candidate;

/** Where a JAR came from. */
public enum ModuleSource {
    /** The WAR. */
    STANDARD,
    /** The distribution's optional modules. */
    LIBRARY,
    /** The watched folder. */
    FOLDER,
    UPLOAD;

    /** Whether the distribution and the configuration decide that it is there, afresh at each start. */
    public boolean isBuiltIn() {
        return this == STANDARD || this == LIBRARY;
    }
}
