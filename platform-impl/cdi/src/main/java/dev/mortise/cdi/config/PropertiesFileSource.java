package dev.mortise.cdi.config;

import dev.mortise.modules.config.KeyPattern;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.microprofile.config.spi.ConfigSource;
import org.jspecify.annotations.Nullable;

/** The home's {@code mortise.properties}, in which a key may also be spelt as its environment variable. */
final class PropertiesFileSource implements ConfigSource {
    /** Below the environment's 300, and above the 100 of the defaults in an archive. */
    private static final int ORDINAL = 250;

    private final Home home;
    private final Map<String, String> values = new HashMap<>();
    private List<Map.Entry<String, String>> entries = List.of();
    private @Nullable String problem;

    PropertiesFileSource(Home home) {
        this.home = home;
        try {
            entries = home.properties();
        } catch (IllegalArgumentException e) {
            // Thrown here, it would surface deep inside whichever feature of the server reads Config first.
            problem = e.getMessage();
        }
        entries.forEach(entry -> values.put(entry.getKey(), entry.getValue()));
        values.put(Home.KEY, home.path().toString());
    }

    /** @throws IllegalArgumentException if the file could not be read */
    void requireReadable() {
        if (problem != null) {
            throw new IllegalArgumentException(problem);
        }
    }

    Home home() {
        return home;
    }

    /** In the file's order, with a key as often as it is given. */
    List<Map.Entry<String, String>> entries() {
        return entries;
    }

    @Override
    public Set<String> getPropertyNames() {
        return Set.copyOf(values.keySet());
    }

    /** A critical key has one spelling here, and any other stops the start. */
    @Override
    public @Nullable String getValue(String key) {
        String value = values.get(key);
        if ((value != null && !value.isBlank()) || !key.contains(".") || CriticalKeys.includes(key)) {
            return value;
        }
        return values.getOrDefault(KeyPattern.variable(key), value);
    }

    @Override
    public String getName() {
        return "mortise.properties";
    }

    @Override
    public int getOrdinal() {
        return ORDINAL;
    }
}
