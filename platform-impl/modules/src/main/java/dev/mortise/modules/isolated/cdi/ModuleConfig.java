package dev.mortise.modules.isolated.cdi;

import dev.mortise.api.Settings;
import io.smallrye.config.PropertiesConfigSource;
import io.smallrye.config.SmallRyeConfigBuilder;
import io.smallrye.config.SmallRyeConfigProviderResolver;
import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Set;
import org.eclipse.microprofile.config.Config;
import org.eclipse.microprofile.config.spi.ConfigProviderResolver;
import org.eclipse.microprofile.config.spi.ConfigSource;
import org.jspecify.annotations.Nullable;

/** A module's MicroProfile Config: the server's configuration, over the defaults in the module's own JAR. */
final class ModuleConfig {
    private static final String DEFAULTS = "META-INF/microprofile-config.properties";

    private ModuleConfig() {}

    static void register(ModuleContextLoader loader, Settings server) throws IOException {
        var builder = new SmallRyeConfigBuilder()
                .forClassLoader(loader)
                .addDefaultInterceptors()
                .addDiscoveredConverters()
                .addDiscoveredSources()
                .withSources(new ServerSource(server));
        for (URL defaults : Collections.list(loader.getResources(DEFAULTS))) {
            builder.withSources(new PropertiesConfigSource(defaults, ConfigSource.DEFAULT_ORDINAL));
        }
        Config config = builder.build();
        ConfigProviderResolver.instance().registerConfig(config, loader);
        ConfigProviderResolver.instance().registerConfig(config, loader.getParent());
    }

    static void release(ModuleContextLoader loader) {
        var resolver = (SmallRyeConfigProviderResolver) ConfigProviderResolver.instance();
        resolver.releaseConfig(loader);
        resolver.releaseConfig(loader.getParent());
    }

    private record ServerSource(Settings settings) implements ConfigSource {
        @Override
        public Set<String> getPropertyNames() {
            return Set.copyOf(settings.keys());
        }

        /** The server has expanded its expressions already, so a dollar sign that is left is text. */
        @Override
        public @Nullable String getValue(String key) {
            return settings.get(key).map(value -> value.replace("$", "\\$")).orElse(null);
        }

        @Override
        public String getName() {
            return "the server's configuration";
        }

        @Override
        public int getOrdinal() {
            return Integer.MAX_VALUE / 2;
        }
    }
}
