package dev.mortise.modules.port;

/** @param id stands for the name, the content, and the content of everything that the module imports from */
public record ModuleIdentity(String id, String name, String version) {
    @Override
    public String toString() {
        return name + " " + version;
    }
}
