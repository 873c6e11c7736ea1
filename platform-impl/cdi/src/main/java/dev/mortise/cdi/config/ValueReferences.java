package dev.mortise.cdi.config;

import dev.mortise.modules.config.KeyPattern;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.spi.ConfigSource;

/** The <code>${NAME}</code> in values. Config takes a value for absent if one is unset, and says nothing. */
record ValueReferences(Config config) {
    /** Its groups are the name and any default, which may hold references itself. */
    private static final Pattern REFERENCE =
            Pattern.compile("(?<!\\\\)\\$\\{([\\w.-]+)(?::((?:[^{}]++|\\{[^{}]*+})*+))?}");

    /** The names that a value refers to, in its defaults too. */
    private static Stream<String> in(String value) {
        return REFERENCE
                .matcher(value)
                .results()
                .flatMap(found -> Stream.concat(
                        Stream.of(found.group(1)),
                        Stream.ofNullable(found.group(2)).flatMap(ValueReferences::in)));
    }

    /** @throws IllegalArgumentException if the key's value needs a name that is unset or blank */
    void requireSet(String key) {
        fault(written(key).orElse(""), new HashSet<>()).ifPresent(fault -> {
            throw new IllegalArgumentException(key + " refers to " + fault);
        });
    }

    /** The names that any value refers to, each spelt as a variable. */
    Set<String> referredVariables() {
        return sources().stream()
                .flatMap(source -> source.getPropertyNames().stream().map(source::getValue))
                .filter(Objects::nonNull)
                .flatMap(ValueReferences::in)
                .map(KeyPattern::variable)
                .collect(Collectors.toSet());
    }

    /** Strongest first. */
    List<ConfigSource> sources() {
        return StreamSupport.stream(config.getConfigSources().spliterator(), false)
                .toList();
    }

    private Optional<String> fault(String value, Set<String> seen) {
        return REFERENCE
                .matcher(value)
                .results()
                .flatMap(found -> fault(found, seen).stream())
                .findFirst();
    }

    /** An empty default says that the name may be left out. Any other is not used for a name that is set to blank. */
    private Optional<String> fault(MatchResult reference, Set<String> seen) {
        String name = reference.group(1);
        String fallback = reference.group(2);
        Optional<String> value = written(name);
        if (value.isEmpty()) {
            return fallback == null ? Optional.of("${" + name + "}, which is not set") : fault(fallback, seen);
        }
        if (value.get().isBlank()) {
            return "".equals(fallback) ? Optional.empty() : Optional.of("${" + name + "}, which is blank");
        }
        return seen.add(name) ? fault(value.get(), seen) : Optional.empty();
    }

    private Optional<String> written(String key) {
        List<String> forms = Stream.concat(
                        config.getOptionalValue(Config.PROFILE, String.class).stream()
                                .map(profile -> "%" + profile + "." + key),
                        Stream.of(key))
                .toList();
        return sources().stream()
                .flatMap(source -> forms.stream().flatMap(form -> Stream.ofNullable(source.getValue(form))))
                .findFirst();
    }
}
