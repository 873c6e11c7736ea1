package dev.mortise.modules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DiscardTest {
    @RegisterExtension
    final TestHost host = new TestHost();

    @ParameterizedTest
    @ValueSource(strings = {"shop.jar", "shop-2.jar"})
    void theWorkingVersionOutlivesAFailedOneWhicheverFileThatIsIn(String file) throws Exception {
        host.drop("shop.jar", Jar.reporting("shop", "1.0.0"));
        host.start().drop(file, Jar.reporting("shop", "2.0.0", "nowhere"));
        host.awaitStates("shop 1.0.0 active", "shop 2.0.0 failed");

        host.modules.discard("shop", file, TestHost.ADMIN);

        assertThat(host.states()).containsExactly("shop 1.0.0 active");
        assertThat(host.file(file + ".removed")).exists();
        host.restart();
        assertThat(host.states()).containsExactly("shop 1.0.0 active");
        assertThat(host.call("shop")).isEqualTo("1.0.0");
    }

    @Test
    void soItDoesAFileThatCannotBeRead() throws Exception {
        host.drop("shop.jar", Jar.reporting("shop", "1.0.0"));
        Files.writeString(host.start().file("shop.jar"), "junk");
        host.awaitStates("shop 1.0.0 active", "shop.jar null failed");

        host.modules.discard("shop.jar", null, TestHost.ADMIN);

        host.restart();
        assertThat(host.states()).containsExactly("shop 1.0.0 active");
    }

    @Test
    void anActiveVersionIsNeverDiscarded() throws Exception {
        host.drop("shop.jar", Jar.reporting("shop", "1.0.0"));

        assertThatThrownBy(() -> host.start().modules.discard("shop", "shop.jar", TestHost.ADMIN))
                .hasMessageContaining("no upload or file named shop.jar that has failed");
        assertThat(host.call("shop")).isEqualTo("1.0.0");
    }
}
