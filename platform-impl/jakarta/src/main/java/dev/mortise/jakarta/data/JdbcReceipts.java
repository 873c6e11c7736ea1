package dev.mortise.jakarta.data;

import dev.mortise.core.catalog.Receipts;
import jakarta.persistence.Id;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLTransactionRollbackException;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps receipts in the table {@code mortise_receipts} of each tool's own database. It is thread-safe. */
public final class JdbcReceipts implements Receipts {
    private final Databases databases;
    private final Set<Database.Id> withTable = ConcurrentHashMap.newKeySet();

    private interface Work<T> {
        T on(ReceiptTable table) throws SQLException;
    }

    JdbcReceipts(Databases databases) {
        this.databases = databases;
    }

    @Override
    public Settlement settle(Id id) throws SQLException {
        return autoCommitted(databases.open(Database.Id.parse(id.dataSource())), table -> {
            while (true) {
                Optional<Settlement> found = table.read(id);
                if (found.orElse(null) instanceof Committed committed) {
                    return committed;
                }
                long fence = found.orElse(null) instanceof NotCommitted open ? open.fence() : 0;
                try {
                    if (table.raiseFence(id, fence)) {
                        return new NotCommitted(fence + 1);
                    }
                } catch (SQLException e) {
                    // Drivers name a duplicate key in too many ways. If the row has changed, someone else was first.
                    if (table.read(id).equals(found)) {
                        throw e;
                    }
                }
            }
        });
    }

    @Override
    public void erase(String dataSource, String runId) throws SQLException {
        autoCommitted(databases.open(Database.Id.parse(dataSource)), table -> {
            table.deleteRun(runId);
            return runId;
        });
    }

    /** Makes sure of the table. Call it before the transaction, since most databases commit when they create one. */
    public void prepare(Database database) throws SQLException {
        if (!withTable.contains(database.id())) {
            autoCommitted(database, table -> table);
        }
    }

    /**
     * Writes a receipt as part of the thread's transaction.
     *
     * @throws SQLException also if the try's fence is no longer valid
     */
    public void write(Database database, Try attempt, String receipt) throws SQLException {
        try (Connection connection = database.transactional().getConnection()) {
            if (!new ReceiptTable(connection).writeReceipt(attempt.id(), attempt.fence(), receipt)) {
                throw new SQLTransactionRollbackException(
                        "This try at the call has been given up, and must not commit.");
            }
        }
    }

    private <T> T autoCommitted(Database database, Work<T> work) throws SQLException {
        try (Connection connection = database.direct().getConnection()) {
            if (!connection.getAutoCommit()) {
                connection.setAutoCommit(true);
            }
            if (!withTable.contains(database.id())) {
                ReceiptTable.ensure(connection);
                withTable.add(database.id());
            }
            return work.on(new ReceiptTable(connection));
        } catch (SQLException e) {
            // The table may have been dropped, or the database restored.
            withTable.remove(database.id());
            throw e;
        }
    }
}
