package dev.mortise.cdi.config;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.mortise.modules.config.KeyPattern;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.spi.ConfigSource;

/**
 * Finds settings that are lost before they become keys, and which {@link KeyCheck} therefore cannot see. No warning has a value in it,
 * since any may be a secret.
 */
final class SourceCheck {
    private static final LevenshteinDistance NEAR = new LevenshteinDistance(2);
    private static final Pattern ASSIGNMENT = Pattern.compile("(mortise\\.[\\w.-]+|MORTISE_\\w+)\\s*=");
    private static final Pattern WITHOUT_PREFIX = Pattern.compile("(model|tool|toolset)\\..+\\..+");
    private static final List<String> READ_BEFORE_THE_FILE = List.of(Home.KEY, "mortise.host", "mortise.port");

    private final ValueReferences references;
    private final Set<String> referred;

    SourceCheck(Config config) {
        references = new ValueReferences(config);
        referred = references.referredVariables();
    }

    List<String> warnings() {
        return references.sources().stream()
                .flatMap(source -> Stream.concat(
                        unreadNames(source),
                        source instanceof PropertiesFileSource file
                                ? Stream.of(repeatedKeys(file), keysInValues(file), keysReadTooLate(file))
                                        .flatMap(warnings -> warnings)
                                : Stream.empty()))
                .distinct()
                .toList();
    }

    private Stream<String> unreadNames(ConfigSource source) {
        Set<String> names = source.getPropertyNames();
        return names.stream()
                .filter(name -> !name.matches("(?is)[%_].*|mortise\\..*"))
                .filter(name -> !referred.contains(KeyPattern.variable(name)))
                // The environment lists each variable once more, with dots.
                .filter(name -> name.equals(KeyPattern.variable(name)) || !names.contains(KeyPattern.variable(name)))
                .sorted()
                .flatMap(name -> meant(name, source)
                        .filter(key -> !Objects.equals(source.getValue(key), source.getValue(name)))
                        .map(key -> "'" + visible(name) + "' has no effect. Did you mean '" + key + "'?")
                        .stream());
    }

    private static Optional<String> meant(String name, ConfigSource source) {
        String dotted = name.toLowerCase(Locale.ROOT).replace('_', '.');
        if (name.startsWith("MORTISE_") && name.equals(KeyPattern.variable(name)) && source.getValue(dotted) != null) {
            return Optional.empty();
        }
        String letters = CriticalKeys.letters(name);
        Optional<String> near = KnownKeys.SERVER.stream()
                .filter(key -> NEAR.apply(letters, CriticalKeys.letters(key)) >= 0)
                .min(Comparator.<String>comparingInt(key -> NEAR.apply(letters, CriticalKeys.letters(key)))
                        .thenComparing(Comparator.naturalOrder()));
        if (near.isPresent() || name.startsWith("MORTISE_")) {
            return near.or(() -> Optional.of(dotted));
        }
        if (!(source instanceof PropertiesFileSource)) {
            return Optional.empty();
        }
        if (KnownKeys.SERVER.contains("mortise." + name) || isAPolicyWithoutPrefix(name)) {
            return Optional.of("mortise." + name);
        }
        // A misspelt prefix, or a character before it that came with a paste.
        String prefix = name.replaceFirst("[._].*", "");
        return prefix.length() < name.length() && NEAR.apply(CriticalKeys.letters(prefix), "MORTISE") >= 0
                ? Optional.of("mortise" + (name.contains(".") ? name : dotted).substring(prefix.length()))
                : Optional.empty();
    }

    private static boolean isAPolicyWithoutPrefix(String name) {
        return WITHOUT_PREFIX.matcher(name).matches()
                && KnownKeys.MODEL.stream().anyMatch(key -> name.endsWith("." + key));
    }

    /** The last line of a key wins, and the key wins over its variable's name. */
    private static Stream<String> repeatedKeys(PropertiesFileSource file) {
        Map<String, List<Map.Entry<String, String>>> byName =
                file.entries().stream().collect(groupingBy(Map.Entry::getKey, TreeMap::new, toList()));
        return byName.keySet().stream().flatMap(key -> {
            String variable = KeyPattern.variable(key);
            boolean respelt = key.contains(".") && byName.containsKey(variable);
            long values = file.entries().stream()
                    .filter(entry -> entry.getKey().equals(key)
                            || (respelt && entry.getKey().equals(variable)))
                    .map(entry -> entry.getValue().strip())
                    .distinct()
                    .count();
            return values < 2
                    ? Stream.empty()
                    : Stream.of(visible(key) + " has different values in mortise.properties"
                            + (respelt ? ", one of them as " + variable : ", and only the last counts")
                            + ". Keep one.");
        });
    }

    /** Such as <code>export MORTISE_THREADS=8</code>, or a line after one that ends in a backslash. */
    private static Stream<String> keysInValues(PropertiesFileSource file) {
        return file.entries().stream()
                .flatMap(entry -> ASSIGNMENT
                        .matcher(entry.getValue())
                        .results()
                        .map(found -> found.group(1) + " has no effect: mortise.properties has it inside the value of '"
                                + visible(entry.getKey())
                                + "'. Begin a line with it, and do not end the line before in a single backslash."));
    }

    private Stream<String> keysReadTooLate(PropertiesFileSource file) {
        return READ_BEFORE_THE_FILE.stream()
                .flatMap(key -> file.entries().stream()
                        .filter(entry -> KeyPattern.variable(entry.getKey()).equals(KeyPattern.variable(key)))
                        .filter(entry -> !entry.getValue().isBlank() && !isSetElsewhere(key, entry.getValue(), file))
                        .map(entry ->
                                visible(entry.getKey()) + " has no effect in mortise.properties. Set the variable "
                                        + KeyPattern.variable(key) + "."));
    }

    private boolean isSetElsewhere(String key, String value, PropertiesFileSource file) {
        return key.equals(Home.KEY)
                ? value.strip().equals(file.home().path().toString())
                : references.sources().stream()
                        .filter(source ->
                                !(source instanceof PropertiesFileSource || source instanceof BlankFallbackSource))
                        .anyMatch(source -> value.strip().equals(source.getValue(key)));
    }

    /** Shows the characters that an editor does not. */
    private static String visible(String name) {
        return Pattern.compile("[\\p{C}\\p{Z}]")
                .matcher(name)
                .replaceAll(found -> "<U+%04X>".formatted(found.group().codePointAt(0)));
    }
}
