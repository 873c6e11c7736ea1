package dev.mortise.jakarta.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.api.Settings;
import dev.mortise.jakarta.server.DeploymentProblem;
import dev.mortise.jakarta.server.ResourceNames;
import dev.mortise.jakarta.server.TransactionManagers;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatabasesTest {
    @TempDir
    Path home;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mortise.datasource.default.ulr",
                "mortise.datasources.default.url",
                "mortise.datasource.url",
                "MORTISE_DATA_SOURCE_DEFAULT_URL"
            })
    void aMisspeltKeyDoesNotLeadToTheEmbeddedDatabase(String key) {
        try (Databases databases = with(Map.of(key, "jdbc:postgresql://127.0.0.1/orders"))) {
            assertThatThrownBy(() -> databases.find(ResourceNames.DEFAULT_DATA_SOURCE))
                    .hasMessageContainingAll(key, "mortise.datasource.NAME.url");
            assertThat(home).isEmptyDirectory();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "jdbc:postgresql://127.0.0.1:1/orders?password=swordfish",
                "jdbc:postgresql://127.0.0.1:port/?password=swordfish",
                "jdbc:mysql://127.0.0.1:1/orders?password=swordfish",
                "jdbc:mariadb:/127.0.0.1/orders?password=swordfish",
                "postgres://ann:swordfish@127.0.0.1/orders"
            })
    void aDataSourceThatCannotBeOpenedIsNamedAndItsPasswordIsNot(String url) {
        try (Databases databases = with(Map.of("mortise.datasource.orders.url", url))) {
            assertThatThrownBy(() -> databases.find("jdbc/orders"))
                    .isInstanceOf(DeploymentProblem.class)
                    .hasMessageContaining("orders")
                    .hasMessageNotContaining("swordfish");
        }
    }

    private Databases with(Map<String, String> settings) {
        ResourceNames none = name -> Optional.empty();
        return new Databases(
                Settings.of(settings),
                home,
                none,
                TransactionManagers.ofServer(none),
                Databases.Embedding.DEFAULT_NAME);
    }
}
