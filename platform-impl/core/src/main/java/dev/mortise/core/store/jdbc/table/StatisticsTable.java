package dev.mortise.core.store.jdbc.table;

import static java.util.Objects.requireNonNullElse;

import dev.mortise.core.store.Commit;
import dev.mortise.core.store.CommitCounts;
import dev.mortise.core.store.StatisticsStore;
import dev.mortise.core.store.jdbc.sql.Database;
import dev.mortise.core.store.jdbc.sql.Sql;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.security.SecureRandom;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;

/** The counts, in rows that only one server adds to, so that the nodes of a cluster never wait for each other here. */
public final class StatisticsTable implements StatisticsStore, Projection {
    private static final int COST_DIGITS = 9;
    private static final String KEY =
            " WHERE hour = ? AND writer = ? AND tenant = ? AND agent = ? AND model = ? AND band = ?";

    private final Database database;
    private final long writer;

    public StatisticsTable(Database database) {
        this.database = database;
        writer = database.isShared() ? new SecureRandom().nextLong() : 0;
    }

    @Override
    public Sql.Change project(Commit commit) {
        List<Count> counts = CommitCounts.of(commit);
        return counts.isEmpty()
                ? Sql.Change.NONE
                : Sql.Change.all(counts.stream().map(this::adding).toList());
    }

    /** A day at a time, since a driver holds a whole result in memory. */
    @Override
    public void read(Instant since, Instant until, Consumer<Count> reader) {
        for (Instant day = since; day.isBefore(until); day = day.plus(Duration.ofDays(1))) {
            Instant from = day;
            Instant to = Collections.min(List.of(day.plus(Duration.ofDays(1)), until));
            database.read(sql -> sql.list(
                            "SELECT hour, agent, model, band, total, failed, millis, input_tokens, output_tokens, cost, tenant FROM mortise_statistics WHERE hour >= ? AND hour < ?",
                            StatisticsTable::read,
                            from,
                            to))
                    .forEach(reader);
        }
    }

    private Sql.Change adding(Count count) {
        Object[] values = {
            count.count(),
            count.failed(),
            count.millis(),
            count.inputTokens(),
            count.outputTokens(),
            count.cost()
                    .movePointRight(COST_DIGITS)
                    .setScale(0, RoundingMode.HALF_EVEN)
                    .longValue(),
            count.hour(),
            writer,
            count.tenant(),
            count.agent(),
            requireNonNullElse(count.model(), ""),
            count.band()
        };
        return sql -> {
            if (sql.update(
                            "UPDATE mortise_statistics SET total = total + ?, failed = failed + ?, millis = millis + ?, input_tokens = input_tokens + ?, output_tokens = output_tokens + ?, cost = cost + ?"
                                    + KEY,
                            values)
                    == 0) {
                sql.update(
                        "INSERT INTO mortise_statistics (total, failed, millis, input_tokens, output_tokens, cost, hour, writer, tenant, agent, model, band) VALUES "
                                + Sql.placeholders(values.length),
                        values);
            }
        };
    }

    private static Count read(ResultSet row) throws SQLException {
        return new Count(
                Sql.instant(row, 1),
                row.getString(11),
                row.getString(2),
                StringUtils.defaultIfEmpty(row.getString(3), null),
                row.getInt(4),
                row.getLong(5),
                row.getLong(6),
                row.getLong(7),
                row.getLong(8),
                row.getLong(9),
                BigDecimal.valueOf(row.getLong(10), COST_DIGITS));
    }
}
