package dev.mortise.core.store.jdbc.table;

import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.store.Commit;
import dev.mortise.core.store.ErasedReceipts;
import dev.mortise.core.store.jdbc.sql.Database;
import dev.mortise.core.store.jdbc.sql.Sql;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;

/** A row for each data source in which a run may have receipts. */
public record ReceiptSourceTable(Database database, DueWorkTable dueWork) implements Projection {
    @Override
    public Sql.Change project(Commit commit) {
        List<String> dataSources = commit.newEntries().stream()
                .map(entry -> entry.fact() instanceof Fact.ToolStarted started ? started.dataSource() : null)
                .filter(Objects::nonNull)
                .toList();
        return dataSources.isEmpty() ? Sql.Change.NONE : sql -> add(sql, commit.runId(), dataSources);
    }

    /** Call it in the transaction that erases the run. */
    public void orderErasure(Sql sql, String runId) throws SQLException {
        dueWork.add(
                sql,
                sql.list(
                        "SELECT data_source FROM mortise_receipt_sources WHERE run_id = ?",
                        row -> new ErasedReceipts(runId, row.getString(1)).item(),
                        runId));
    }

    private void add(Sql sql, String runId, List<String> dataSources) throws SQLException {
        for (String dataSource : dataSources) {
            database.dialect()
                    .insertIfAbsent(
                            sql,
                            "INSERT INTO mortise_receipt_sources (run_id, data_source) VALUES (?, ?)",
                            runId,
                            dataSource);
        }
    }
}
