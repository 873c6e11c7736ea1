package dev.mortise.modules;

/**
 * A JAR that has been read whole and found sound, or an agent file.
 *
 * @param exports whether other modules can be wired to it
 */
record ModuleArchive(String hash, String name, String version, boolean exports) {
    @Override
    public String toString() {
        return name + " " + version;
    }
}
