package dev.mortise.jakarta.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.core.catalog.Receipts;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Optional;

/** The SQL of receipts. A receipt is kept as bytes, so that no character set of the database can change it. */
final class ReceiptTable {
    private static final String OF_CALL = " WHERE run_id = ? AND call_id = ?";
    private static final String AT_FENCE = OF_CALL + " AND fence = ? AND receipt IS NULL";

    private final Connection connection;

    ReceiptTable(Connection connection) {
        this.connection = connection;
    }

    /** Creates the table if it is missing. Another node may be doing the same. */
    static void ensure(Connection connection) throws SQLException {
        if (exists(connection)) {
            return;
        }
        try (Statement statement = connection.createStatement()) {
            statement.execute(definition(connection.getMetaData().getDatabaseProductName()));
        } catch (SQLException e) {
            if (!exists(connection)) {
                throw e;
            }
        }
    }

    Optional<Receipts.Settlement> read(Receipts.Id id) throws SQLException {
        try (PreparedStatement query =
                        prepare("SELECT fence, receipt FROM mortise_receipts" + OF_CALL, id.runId(), id.call());
                ResultSet row = query.executeQuery()) {
            if (!row.next()) {
                return Optional.empty();
            }
            long fence = row.getLong(1);
            byte[] receipt = row.getBytes(2);
            return Optional.of(
                    receipt == null
                            ? new Receipts.NotCommitted(fence)
                            : new Receipts.Committed(new String(receipt, UTF_8)));
        }
    }

    /** @return false if the fence is no longer valid. For fence 0, the database refuses the row instead. */
    boolean writeReceipt(Receipts.Id id, long fence, String receipt) throws SQLException {
        byte[] bytes = receipt.getBytes(UTF_8);
        return fence == 0
                ? update(
                        "INSERT INTO mortise_receipts (run_id, call_id, fence, receipt) VALUES (?, ?, 0, ?)",
                        id.runId(),
                        id.call(),
                        bytes)
                : update("UPDATE mortise_receipts SET receipt = ?" + AT_FENCE, bytes, id.runId(), id.call(), fence);
    }

    /** Raises the fence by one, under the same condition as {@link #writeReceipt}. So of the two, only one can succeed. */
    boolean raiseFence(Receipts.Id id, long fence) throws SQLException {
        return fence == 0
                ? update(
                        "INSERT INTO mortise_receipts (run_id, call_id, fence) VALUES (?, ?, 1)", id.runId(), id.call())
                : update("UPDATE mortise_receipts SET fence = fence + 1" + AT_FENCE, id.runId(), id.call(), fence);
    }

    void deleteRun(String runId) throws SQLException {
        update("DELETE FROM mortise_receipts WHERE run_id = ?", runId);
    }

    private static boolean exists(Connection connection) {
        try (Statement statement = connection.createStatement()) {
            return statement.execute("SELECT run_id, call_id, fence, receipt FROM mortise_receipts WHERE 0 = 1");
        } catch (SQLException e) {
            return false;
        }
    }

    private static String definition(String product) {
        boolean mySql = product.equals("MariaDB") || product.equals("MySQL");
        String name = mySql ? "VARCHAR(64) CHARACTER SET ascii COLLATE ascii_bin" : "VARCHAR(64)";
        String bytes = switch (product) {
            case "PostgreSQL" -> "BYTEA";
            case "MariaDB", "MySQL" -> "LONGBLOB";
            case "HSQL Database Engine" -> "VARBINARY(1G)";
            case "Microsoft SQL Server" -> "VARBINARY(MAX)";
            default -> "BLOB";
        };
        return "CREATE TABLE mortise_receipts (run_id " + name + " NOT NULL, call_id " + name
                + " NOT NULL, fence NUMERIC(18) NOT NULL, receipt " + bytes + ", PRIMARY KEY (run_id, call_id))"
                + (mySql ? " ENGINE = InnoDB" : "");
    }

    private boolean update(String sql, Object... values) throws SQLException {
        try (PreparedStatement statement = prepare(sql, values)) {
            return statement.executeUpdate() > 0;
        }
    }

    private PreparedStatement prepare(String sql, Object... values) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
        return statement;
    }
}
