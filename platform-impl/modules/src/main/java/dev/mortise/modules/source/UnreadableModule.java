package dev.mortise.modules.source;

import dev.mortise.modules.candidate.ModuleSource;
import org.jspecify.annotations.Nullable;

/** A file that cannot be read as a module, or an enabled name that no JAR has. */
public record UnreadableModule(
        String name, ModuleSource source, @Nullable String file, String error) {}
