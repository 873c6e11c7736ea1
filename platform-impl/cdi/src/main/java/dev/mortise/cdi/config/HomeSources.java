package dev.mortise.cdi.config;

import java.util.List;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.spi.ConfigProviderResolver;
import org.eclipse.microprofile.config.spi.ConfigSource;
import org.eclipse.microprofile.config.spi.ConfigSourceProvider;

/** Adds the home's {@code mortise.properties} to MicroProfile Config, and keeps blank values from hiding others. */
public final class HomeSources implements ConfigSourceProvider {
    @Override
    public Iterable<ConfigSource> getConfigSources(ClassLoader loader) {
        return addedTo(ConfigProviderResolver.instance()
                .getBuilder()
                .forClassLoader(loader)
                .addDefaultSources()
                .build());
    }

    static List<ConfigSource> addedTo(Config defaults) {
        var file = new PropertiesFileSource(Home.of(defaults));
        List<String> profilePrefixes = defaults
                .getOptionalValue(Config.PROFILE, String.class)
                .or(() -> Stream.ofNullable(file.getValue(Config.PROFILE)).findFirst())
                .stream()
                .map(profile -> "%" + profile.strip() + ".")
                .toList();
        Stream<ConfigSource> all =
                Stream.concat(StreamSupport.stream(defaults.getConfigSources().spliterator(), false), Stream.of(file));
        return List.of(file, new BlankFallbackSource(all, profilePrefixes));
    }
}
