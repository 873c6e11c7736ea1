package dev.mortise.modules.config;

import java.util.List;
import java.util.Map;

/**
 * The configuration keys that modules say they read, in {@code Mortise-Settings}.
 *
 * @param active those of the active modules
 * @param idle those of the library's modules that are not enabled, by the module's name
 */
public record DeclaredKeys(List<KeyPattern> active, Map<String, List<KeyPattern>> idle) {}
