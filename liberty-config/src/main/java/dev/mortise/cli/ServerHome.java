package dev.mortise.cli;

import java.io.IOException;
import java.io.StringReader;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The folder that holds all of one server's files. */
record ServerHome(Path path) {
    private static final Pattern EXPRESSION = Pattern.compile("\\$\\{([^:}]+)(?::([^}]*))?}");

    static ServerHome fromEnvironment() {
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

    Path tokenFile() {
        return path.resolve("data/token");
    }

    Path log() {
        return path.resolve("logs/messages.log");
    }

    /** A setting as the server finds it, but with expressions left unexpanded. */
    Optional<String> setting(String key) {
        String variable = key.toUpperCase(Locale.ROOT).replaceAll("\\W", "_");
        return Optional.ofNullable(System.getProperty(key, System.getenv(variable)))
                .or(() -> Optional.ofNullable(properties().getProperty(key)))
                .map(String::strip)
                .filter(value -> !value.isEmpty());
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
    Optional<String> token() {
        return expanded("mortise.token")
                .or(() -> Optional.of(tokenFile())
                        .filter(Files::exists)
                        .map(file -> read(file).strip()));
    }

    /** Creates the folders, and keeps other servers out for as long as the returned channel is open. */
    FileChannel occupy() {
        try {
            for (String name : List.of("modules", "agents", "logs", "data/tmp")) {
                Files.createDirectories(path.resolve(name));
            }
            Files.delete(Files.createTempFile(path.resolve("logs"), "probe", null));
            var lock = FileChannel.open(
                    path.resolve("data/launcher.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (lock.tryLock() == null) {
                lock.close();
                throw new CommandFailed(
                        "Another server is running in " + path + ". Stop it, or set MORTISE_HOME to another folder.");
            }
            empty(path.resolve("data/tmp"));
            return lock;
        } catch (IOException e) {
            throw new CommandFailed(
                    "Cannot write in " + path + " (" + e.getClass().getSimpleName() + ": " + e.getMessage()
                            + "). Set MORTISE_HOME to a folder that this user may write in.",
                    e);
        }
    }

    /**
     * A killed server leaves its temporary files behind, the SQLite driver's native library among them. A flight
     * recording has begun by now, in a folder whose name ends in the process id.
     */
    static void empty(Path folder) throws IOException {
        String recording = "_" + ProcessHandle.current().pid();
        try (Stream<Path> tree = Files.walk(folder)) {
            for (Path leftover : tree.skip(1)
                    .filter(path ->
                            !folder.relativize(path).getName(0).toString().endsWith(recording))
                    .sorted(Comparator.reverseOrder())
                    .toList()) {
                Files.delete(leftover);
            }
        }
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

    static String read(Path file) {
        try {
            return Files.readString(file).replaceFirst("^\uFEFF", "");
        } catch (IOException e) {
            throw new CommandFailed("Cannot read " + file + " as UTF-8 text: " + e, e);
        }
    }
}
