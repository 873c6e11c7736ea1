package dev.mortise.cdi.config;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.microprofile.config.spi.ConfigSource;
import org.jspecify.annotations.Nullable;

/**
 * Gives a key that is blank in its strongest source the next value that is not. Config would take the blank to remove the key, but a
 * shell or a compose file sets a variable to blank when what it was to be filled from is unset. A critical key is left blank, which
 * stops the start.
 */
final class BlankFallbackSource implements ConfigSource {
    /** Above all of the server's own sources. */
    private static final int ORDINAL = 1000;

    private final List<ConfigSource> strongestFirst;
    private final List<String> profilePrefixes;

    /** @param profilePrefixes such as {@code %prod.}, the strongest first */
    BlankFallbackSource(Stream<ConfigSource> sources, List<String> profilePrefixes) {
        strongestFirst = sources.sorted(
                        Comparator.comparingInt(ConfigSource::getOrdinal).reversed())
                .toList();
        this.profilePrefixes =
                Stream.concat(profilePrefixes.stream(), Stream.of("")).toList();
    }

    @Override
    public @Nullable String getValue(String key) {
        boolean hidden = false;
        for (ConfigSource source : strongestFirst) {
            for (String prefix : profilePrefixes) {
                String value = source.getValue(prefix + key);
                if (value != null && !value.isBlank()) {
                    return hidden && !CriticalKeys.includes(key) ? value : null;
                }
                hidden |= value != null;
            }
        }
        return null;
    }

    @Override
    public Set<String> getPropertyNames() {
        return Set.of();
    }

    @Override
    public String getName() {
        return "the values behind blank ones";
    }

    @Override
    public int getOrdinal() {
        return ORDINAL;
    }
}
