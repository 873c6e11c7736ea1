package dev.mortise.core.store.codec;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.mortise.core.machine.fact.Fact;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.params.provider.MethodSource;

class CodecFuzz {
    /** The commits of the store that is kept for its format. */
    static List<byte[]> seeds() throws SQLException {
        List<byte[]> commits = new ArrayList<>();
        try (Connection store = DriverManager.getConnection(
                        "jdbc:sqlite:file:src/test/resources/stores/format-1.db?immutable=1");
                Statement sql = store.createStatement();
                ResultSet rows = sql.executeQuery("SELECT facts FROM mortise_journal")) {
            while (rows.next()) {
                commits.add(rows.getBytes(1));
            }
        }
        return commits;
    }

    @MethodSource("seeds")
    @FuzzTest(maxDuration = "2m")
    void anyBytesAreRefusedAsDamagedOrAreFactsThatCanBeStoredAgain(byte[] stored) {
        List<Fact> facts;
        try {
            facts = Codec.facts(Codec.FORMAT, stored);
        } catch (IllegalArgumentException refused) {
            assertThat(refused).hasMessageContaining("damaged");
            return;
        }
        assertThat(facts).doesNotContainNull();
        List<Fact> again = Codec.facts(Codec.FORMAT, Codec.encodeFacts(facts));
        assertThat(Codec.facts(Codec.FORMAT, Codec.encodeFacts(again)))
                .hasSameSizeAs(facts)
                .isEqualTo(again);
    }
}
