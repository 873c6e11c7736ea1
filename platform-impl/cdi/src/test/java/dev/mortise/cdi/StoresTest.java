package dev.mortise.cdi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.api.Settings;
import dev.mortise.cdi.config.Home;
import dev.mortise.jakarta.server.TransactionManagers;
import dev.mortise.jakarta.server.Transactions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoresTest {
    @TempDir
    Path home;

    final Transactions transactions = TransactionManagers.ofServer(name -> Optional.empty());

    @Test
    void theDefaultStoreIsInTheHomeAndClearsWhatAKilledServerLeft() throws IOException {
        Path leftover = Files.createFile(
                Files.createDirectories(home.resolve("data/native")).resolve("sqlite-old.so"));

        Stores.open(Settings.of(Map.of()), new Home(home), transactions).close();

        assertThat(home.resolve("data/mortise.db")).exists();
        assertThat(leftover).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:sqlserver://127.0.0.1;password=swordfish",
                "postgres://me:swordfish@127.0.0.1/m",
                "jdbc/absent"
            })
    void aUrlOfAnotherKindIsRefusedWithTheChoicesAndWithoutItsPassword(String url) {
        assertThatThrownBy(
                        () -> Stores.open(Settings.of(Map.of("mortise.store.url", url)), new Home(home), transactions))
                .hasMessageContainingAll("mortise.store.url", "jdbc:postgresql:", "JNDI")
                .hasMessageNotContaining("swordfish");
    }
}
