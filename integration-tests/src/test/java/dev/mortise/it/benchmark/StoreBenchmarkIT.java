package dev.mortise.it.benchmark;

import static dev.mortise.it.benchmark.Stand.medianMillis;
import static dev.mortise.it.benchmark.Stand.report;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.it.harness.Client;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What the runs that are already in the store cost those that come. */
@Tag("benchmark")
class StoreBenchmarkIT {
    /** Copies the first run's rows under new ids, which sort before all real ones. */
    private static final List<String> COPIES = List.of("""
            INSERT INTO mortise_runs (id, owner, session_id, agent, status, lineup, created_at, ended_at, summary, input, words)
            SELECT copy, owner, copy, agent, status, lineup, created_at, ended_at, summary, input, words FROM copies, mortise_runs
            WHERE ordinal = 1""", """
            INSERT INTO mortise_sessions (owner, id, created_at)
            SELECT owner, copy, created_at FROM copies, mortise_sessions WHERE ordinal = 1""", """
            INSERT INTO mortise_journal SELECT copy, seq, format, written_at, facts FROM copies CROSS JOIN mortise_journal
            WHERE run_id = (SELECT id FROM mortise_runs WHERE ordinal = 1)""", """
            INSERT INTO mortise_transcripts (owner, session_id, position, run_id, state, messages)
            SELECT owner, copy, position, copy, state, messages
            FROM copies CROSS JOIN mortise_transcripts
            WHERE owner = 'admin' AND session_id = (SELECT id FROM mortise_runs WHERE ordinal = 1)""");

    @Test
    void endedRuns() throws Exception {
        try (var stand = new Stand(server -> server.setting("mortise.store.retention", "P30D"))) {
            JsonObject first = stand.api.run("weather", "How is the weather?");
            int stored = 0;
            for (int runs : List.of(100_000, 1_000_000)) {
                stand.server.terminate();
                stand.server.awaitExit();
                Path file = stand.server.home().resolve("data/mortise.db");
                copy(file, stored, runs);
                stored = runs;
                report("%,d runs".formatted(runs), "%,d bytes each", Files.size(file) / runs);
                report("  start of the server", "%.0f ms", medianMillis(1, stand.server::start));
                stand.busy(10, stand::weather);
                report("  a new run", "%.2f ms", medianMillis(501, stand::weather));
                for (String path : readsOf(first)) {
                    report(
                            "  GET " + path,
                            "%.2f ms",
                            medianMillis(
                                    101,
                                    () -> assertThat(stand.api.get(path).status())
                                            .isEqualTo(200)));
                }
            }
            stand.server.close();
            Files.delete(stand.server.home().resolve("data/mortise.db"));
        }
    }

    @Test
    void waitingRuns() throws IOException {
        try (var stand = new Stand(server -> {})) {
            int waiting = 0;
            for (int runs : List.of(10_000, 100_000)) {
                stand.times(
                        runs - waiting,
                        Stand.CALLERS,
                        () -> assertThat(stand.api.run("local", "approval 0").getString("status"))
                                .isEqualTo("waiting"));
                waiting = runs;
                stand.server.terminate();
                stand.server.awaitExit();
                double start = medianMillis(1, stand.server::start);
                report(
                        "%,d waiting runs".formatted(runs),
                        "start %.0f ms | live heap %.0f MiB",
                        start,
                        stand.server.jvm().liveHeapMebibytes());
            }
        }
    }

    private static List<String> readsOf(JsonObject run) {
        return List.of(
                Client.path(run),
                Client.path(run) + "/events",
                Client.path(run) + "/steps",
                "/api/runs",
                "/api/runs?status=failed",
                "/api/runs?agent=talker",
                "/api/runs?agent=weather&status=failed",
                "/api/runs?module=absent",
                "/api/runs?since=2100-01-01T00:00:00Z",
                "/api/runs?sessionId=" + run.getString("sessionId"),
                "/api/sessions",
                "/api/sessions?user=admin",
                "/api/sessions?user=admin&order=updated&limit=30",
                "/api/sessions?user=admin&order=updated&text=absent",
                "/api/runs?until=" + run.getString("endedAt"),
                "/api/runs?text=absent",
                "/api/statistics?per=day&periods=30");
    }

    private static void copy(Path store, int from, int to) throws SQLException {
        String copies = """
                WITH RECURSIVE numbers(n) AS (SELECT %d UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < %d),
                copies(copy) AS (SELECT printf('00000000-0000-7000-8000-%%012d', n) FROM numbers)
                """.formatted(from, to);
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + store);
                Statement sql = connection.createStatement()) {
            sql.execute("PRAGMA journal_mode = OFF");
            for (String insert : COPIES) {
                assertThat(sql.executeUpdate(copies + insert)).isGreaterThanOrEqualTo(to - from);
            }
        }
    }
}
