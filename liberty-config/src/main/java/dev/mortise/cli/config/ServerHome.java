package dev.mortise.cli.config;

import dev.mortise.cli.terminal.CommandFailed;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The folder that holds all of one server's files. */
public record ServerHome(Path path) {
    private static final Pattern EXPRESSION = Pattern.compile("\\$\\{([^:}]+)(?::([^}]*))?}");

    public static ServerHome fromEnvironment() {
        String given = System.getenv("MORTISE_HOME");
        if (given == null) {
            throw new CommandFailed("MORTISE_HOME is not set. Start Mortise with bin/mortise, which sets it.");
        }
        try {
            return new ServerHome(Path.of(given).toAbsolutePath().normalize());
        } catch (InvalidPathException e) {
            throw new CommandFailed(
                    "MORTISE_HOME is no path in this locale (" + e.getMessage()
                            + "). Set LC_ALL to a UTF-8 locale, or choose another folder.",
                    e);
        }
    }

    public Path tokenFile() {
        return path.resolve("data/token");
    }

    public Path log() {
        return path.resolve("logs/messages.log");
    }

    /** A setting as the server finds it, but with expressions left unexpanded. */
    public Optional<String> setting(String key) {
        String variable = key.toUpperCase(Locale.ROOT).replaceAll("\\W", "_");
        return unlessBlank(System.getProperty(key))
                .or(() -> unlessBlank(System.getenv(variable)))
                .or(() -> unlessBlank(properties().getProperty(key)))
                .or(() -> unlessBlank(properties().getProperty(variable)));
    }

    private static Optional<String> unlessBlank(@Nullable String value) {
        return Optional.ofNullable(value).map(String::strip).filter(stripped -> !stripped.isEmpty());
    }

    /** The names of all settings, as they are written. */
    Stream<String> names() {
        return Stream.of(
                        System.getProperties().stringPropertyNames(),
                        System.getenv().keySet(),
                        properties().stringPropertyNames())
                .flatMap(Set::stream);
    }

    /** A setting that names a file, which may be relative to the home. */
    Optional<Path> file(String key) {
        return expanded(key).map(path::resolve);
    }

    /** The admin token, unless the server has yet to generate it. */
    public Optional<String> token() {
        return expanded("mortise.token")
                .or(() -> Optional.of(tokenFile())
                        .filter(Files::exists)
                        .map(file -> read(file).strip()));
    }

    /** Fills in <code>${NAME}</code> and <code>${NAME:default}</code>, as the server does. */
    private Optional<String> expanded(String key) {
        return setting(key)
                .map(value ->
                        EXPRESSION.matcher(value).replaceAll(found -> Matcher.quoteReplacement(valueOf(found, key))))
                .filter(value -> !value.isBlank());
    }

    private String valueOf(MatchResult reference, String key) {
        return setting(reference.group(1))
                .or(() -> Optional.ofNullable(reference.group(2)))
                .orElseThrow(() -> new CommandFailed(
                        key + " refers to ${" + reference.group(1) + "}, which is not set, or is blank."));
    }

    private Properties properties() {
        var properties = new Properties();
        Path file = path.resolve("mortise.properties");
        try {
            if (Files.exists(file)) {
                properties.load(new StringReader(read(file)));
            }
        } catch (IOException | IllegalArgumentException e) {
            throw new CommandFailed("Cannot read " + file + ": " + e.getMessage(), e);
        }
        return properties;
    }

    public static String read(Path file) {
        try {
            return Files.readString(file).replaceFirst("^\uFEFF", "");
        } catch (IOException e) {
            throw new CommandFailed("Cannot read " + file + " as UTF-8 text: " + e, e);
        }
    }
}
