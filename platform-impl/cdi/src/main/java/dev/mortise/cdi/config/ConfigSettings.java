package dev.mortise.cdi.config;

import static java.util.Objects.requireNonNullElse;

import dev.mortise.api.Settings;
import dev.mortise.modules.config.KeyPattern;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.spi.ConfigSource;

/** {@link Settings} over MicroProfile Config. */
public final class ConfigSettings {
    private static final Logger LOG = Logger.getLogger(ConfigSettings.class.getName());

    private final Config config;
    private final Map<String, Optional<String>> own = new ConcurrentHashMap<>();

    private ConfigSettings(Config config) {
        this.config = config;
    }

    /** @throws IllegalArgumentException if {@code mortise.properties} cannot be read, or has a mistake in a critical key */
    public static Settings of(Config config) {
        for (ConfigSource source : config.getConfigSources()) {
            if (source instanceof PropertiesFileSource file) {
                file.requireReadable();
            }
        }
        new CriticalKeys(config).requireSound();
        new SourceCheck(config).warnings().forEach(LOG::warning);
        return Settings.of(keys(config), new ConfigSettings(config)::get);
    }

    /** A variable's name has lost the key's punctuation, so it is listed as other keys spell it. A blank one is not listed. */
    private static Set<String> keys(Config config) {
        Set<String> keys = StreamSupport.stream(config.getPropertyNames().spliterator(), false)
                .collect(Collectors.toCollection(HashSet::new));
        List<ConfigSource> sources = new ValueReferences(config).sources();
        List<String> variables =
                keys.stream().filter(key -> key.startsWith("MORTISE_")).toList();
        variables.forEach(variable -> keys.remove(dotted(variable)));
        List<String> spelt =
                keys.stream().filter(key -> key.startsWith("mortise.")).sorted().toList();
        for (String variable : variables) {
            if (sources.stream()
                    .flatMap(source -> Stream.ofNullable(source.getValue(variable)))
                    .anyMatch(value -> !value.isBlank())) {
                keys.add(keyOf(variable, spelt));
                continue;
            }
            keys.remove(variable);
            if (sources.stream()
                    .anyMatch(source -> !requireNonNullElse(source.getValue(dotted(variable)), "")
                            .isBlank())) {
                keys.add(dotted(variable));
            }
        }
        return keys;
    }

    /** Takes the longest beginning that a key spells out, such as a model's name with a hyphen, and dots for the rest. */
    private static String keyOf(String variable, List<String> spelt) {
        String known = "";
        for (String key : spelt) {
            if (KeyPattern.variable(key).equals(variable)) {
                return key;
            }
            for (int dot = key.indexOf('.', known.length()); dot >= 0; dot = key.indexOf('.', dot + 1)) {
                String beginning = key.substring(0, dot + 1);
                if (variable.startsWith(KeyPattern.variable(beginning))) {
                    known = beginning;
                }
            }
        }
        return known + dotted(variable.substring(known.length()));
    }

    private static String dotted(String variable) {
        return variable.toLowerCase(Locale.ROOT).replace('_', '.');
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
