package dev.mortise.cdi.config;

import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import org.eclipse.microprofile.config.Config;
import org.jspecify.annotations.Nullable;

/** The folder that holds all of one server's files. */
public record Home(Path path) {
    static final String KEY = "mortise.home";

    public static Home of(Config config) {
        String given = config.getOptionalValue(KEY, String.class)
                .map(String::strip)
                .filter(value -> !value.isEmpty())
                .orElse("~/.mortise");
        // No shell has expanded a tilde that comes from a file or a service definition.
        String expanded =
                given.replaceFirst("^~(?=$|[/\\\\])", Matcher.quoteReplacement(System.getProperty("user.home")));
        return new Home(Path.of(expanded).toAbsolutePath().normalize());
    }

    public Path data() {
        return path.resolve("data");
    }

    /** @throws IllegalArgumentException if the server cannot write there */
    public void create() {
        try {
            Files.createDirectories(path.resolve("modules"));
            Files.delete(Files.createTempFile(Files.createDirectories(data()), "probe", null));
        } catch (IOException e) {
            throw new IllegalArgumentException(
                    "The home " + path + " is not writable (" + e.getClass().getSimpleName() + ": " + e.getMessage()
                            + "). Set MORTISE_HOME to a folder that this user may write in.",
                    e);
        }
    }

    /**
     * The settings of {@code mortise.properties} in their order, with a key as often as it is given.
     *
     * @throws IllegalArgumentException if the file exists and cannot be read
     */
    List<Map.Entry<String, String>> properties() {
        Path file = path.resolve("mortise.properties");
        List<Map.Entry<String, String>> entries = new ArrayList<>();
        var properties = new Properties() {
            @Override
            public synchronized @Nullable Object put(Object key, Object value) {
                entries.add(Map.entry((String) key, (String) value));
                return super.put(key, value);
            }
        };
        try {
            if (Files.exists(file)) {
                properties.load(new StringReader(Files.readString(file).replaceFirst("^\uFEFF", "")));
            }
        } catch (CharacterCodingException e) {
            throw new IllegalArgumentException(file + " is not UTF-8 text. Save it as UTF-8.", e);
        } catch (IOException e) {
            throw new IllegalArgumentException(file + " cannot be read: " + e, e);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    file + " has a backslash before a 'u'. Write each backslash twice, or use '/' in paths.", e);
        }
        return List.copyOf(entries);
    }
}
