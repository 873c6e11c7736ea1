package dev.mortise.it.modules;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.it.harness.ModuleJar;

public final class Jars {
    private Jars() {}

    public static ModuleJar versioned(String version) {
        return ModuleJar.named("versioned")
                .version(version)
                .classes(Versioned.class)
                .entry("META-INF/microprofile-config.properties", ("versioned.version=" + version).getBytes(UTF_8));
    }
}
