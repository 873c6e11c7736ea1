package dev.mortise.cdi.config;

import dev.mortise.api.Settings;
import dev.mortise.modules.config.KeyPattern;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;
import org.eclipse.microprofile.config.Config;

/** {@link Settings} over MicroProfile Config. */
public final class ConfigSettings {
    private final Config config;
    private final Map<String, Optional<String>> own = new ConcurrentHashMap<>();

    private ConfigSettings(Config config) {
        this.config = config;
    }

    /** @throws IllegalArgumentException if {@code mortise.properties} cannot be read, or has a mistake in a critical key */
    public static Settings of(Config config) {
        HomeSources.requireReadable(config);
        new CriticalKeys(config).requireSound();
        return Settings.of(keys(config), new ConfigSettings(config)::get);
    }

    /** A variable's name has lost the key's punctuation, so it is listed with dots unless a file spells the key out. */
    private static Set<String> keys(Config config) {
        Set<String> keys = StreamSupport.stream(config.getPropertyNames().spliterator(), false)
                .collect(Collectors.toCollection(HashSet::new));
        for (String variable :
                keys.stream().filter(key -> key.startsWith("MORTISE_")).toList()) {
            String dotted = variable.toLowerCase(Locale.ROOT).replace('_', '.');
            keys.remove(dotted);
            if (keys.stream()
                    .noneMatch(key -> key.startsWith("mortise.")
                            && KeyPattern.variable(key).equals(variable))) {
                keys.add(dotted);
            }
        }
        return keys;
    }

    /** The platform's own keys are read once: they are looked up in every run, and a change needs a restart anyway. */
    private Optional<String> get(String key) {
        return key.startsWith("mortise.")
                ? own.computeIfAbsent(key, this::expanded)
                : config.getOptionalValue(key, String.class);
    }

    /** Config takes a value whose reference is unset for absent, which would hide a forgotten API key or database. */
    private Optional<String> expanded(String key) {
        Optional<String> value = config.getOptionalValue(key, String.class);
        if (value.orElse("").isBlank()) {
            new ValueReferences(config).requireSet(key);
        }
        return value;
    }
}
