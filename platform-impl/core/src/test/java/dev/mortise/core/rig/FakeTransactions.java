package dev.mortise.core.rig;

import dev.mortise.api.StepContext;
import dev.mortise.api.ToolResult;
import dev.mortise.core.catalog.Receipts;
import dev.mortise.core.catalog.ToolDefinition;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;

/** A tool's own database, in memory. A call that commits books its label. Checked exceptions commit, and others roll back. */
public final class FakeTransactions implements Receipts {
    public final List<String> booked = new CopyOnWriteArrayList<>();

    /** Runs once the receipt is made, and before the commit. */
    public volatile Runnable beforeCommit = () -> {};

    public volatile Runnable afterCommit = () -> {};
    /** Is told the run and the label of each commit. */
    public volatile BiConsumer<String, String> committed = (runId, label) -> {};

    public volatile boolean away;
    public final AtomicInteger underWay = new AtomicInteger();
    private final Map<Id, Settlement> rows = new HashMap<>();

    public synchronized int rows() {
        return rows.size();
    }

    @Override
    public synchronized Settlement settle(Id id) throws SQLException {
        requirePresent();
        return rows.merge(
                id,
                new NotCommitted(1),
                (row, first) -> row instanceof NotCommitted open ? new NotCommitted(open.fence() + 1) : row);
    }

    @Override
    public synchronized void erase(String dataSource, String runId) throws SQLException {
        requirePresent();
        rows.keySet()
                .removeIf(id -> id.dataSource().equals(dataSource) && id.runId().equals(runId));
    }

    public ToolDefinition.Body around(ToolDefinition.Body method) {
        return new TransactionalBody() {
            @Override
            public String dataSource() {
                return "jdbc/the bank";
            }

            @Override
            public ToolResult call(JsonObject arguments, StepContext context) {
                throw new AssertionError("A transactional tool was called without a try");
            }

            @Override
            public ToolResult call(JsonObject arguments, StepContext context, Try attempt) throws Exception {
                underWay.incrementAndGet();
                try {
                    ToolResult result = method.call(arguments, context);
                    commit(attempt, attempt.receiptOf(result), arguments);
                    return result;
                } catch (IOException e) {
                    commit(attempt, attempt.receiptOf(e), arguments);
                    throw e;
                } finally {
                    underWay.decrementAndGet();
                }
            }
        };
    }

    private void commit(Try attempt, String receipt, JsonObject arguments) throws SQLException {
        beforeCommit.run();
        synchronized (this) {
            requirePresent();
            if (!rows.getOrDefault(attempt.id(), new NotCommitted(0)).equals(new NotCommitted(attempt.fence()))) {
                throw new SQLException("The try's fence is no longer valid");
            }
            rows.put(attempt.id(), new Committed(receipt));
            booked.add(arguments.getString("label", ""));
        }
        committed.accept(attempt.id().runId(), arguments.getString("label", ""));
        afterCommit.run();
    }

    private void requirePresent() throws SQLException {
        if (away) {
            throw new SQLException("The test took the database away");
        }
    }
}
