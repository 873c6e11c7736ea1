package dev.mortise.cli.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.cli.config.ServerAddress;
import dev.mortise.cli.config.ServerHome;
import dev.mortise.cli.config.TlsFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LibertyCacheTest {
    private static final ServerAddress PLAIN = new ServerAddress("127.0.0.1", 9080, Optional.empty());

    @TempDir
    Path home;

    @TempDir
    Path distribution;

    private Path shipped;

    @BeforeEach
    void runOnce() throws Exception {
        shipped = Files.createDirectories(distribution.resolve("wlp/usr/servers/mortise"))
                .resolve("server.xml");
        Files.writeString(shipped, "<server/>");
        assertThat(keepsTheCache(PLAIN)).as("a cache of unknown origin").isFalse();
    }

    @Test
    void theSameSettingsKeepIt() throws Exception {
        assertThat(keepsTheCache(PLAIN)).isTrue();
    }

    @Test
    void anotherSchemeHostOrPortDropsIt() throws Exception {
        assertThat(keepsTheCache(new ServerAddress("127.0.0.1", 9080, Optional.of(new TlsFiles(home, home)))))
                .isFalse();
        assertThat(keepsTheCache(PLAIN)).isFalse();
        assertThat(keepsTheCache(new ServerAddress("0.0.0.0", 9080, Optional.empty())))
                .isFalse();
        assertThat(keepsTheCache(new ServerAddress("0.0.0.0", 9081, Optional.empty())))
                .isFalse();
    }

    @Test
    void aFileThatComesChangesOrGoesDropsIt() throws Exception {
        Path own = Files.writeString(home.resolve("server.xml"), "<server/>");
        assertThat(keepsTheCache(PLAIN)).isFalse();
        Files.writeString(shipped, "<server description='newer'/>");
        assertThat(keepsTheCache(PLAIN)).isFalse();
        Files.delete(own);
        assertThat(keepsTheCache(PLAIN)).isFalse();
    }

    private boolean keepsTheCache(ServerAddress address) throws Exception {
        Path cached = Files.createDirectories(home.resolve("data/liberty/mortise/workarea/platform"))
                .resolve("cache");
        Files.writeString(cached, "");
        LibertyCache.dropIfStale(new ServerHome(home), address, distribution);
        return Files.exists(cached);
    }
}
