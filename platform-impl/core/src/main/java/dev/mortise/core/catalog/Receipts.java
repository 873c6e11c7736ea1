package dev.mortise.core.catalog;

import dev.mortise.api.StepContext;
import dev.mortise.api.ToolResult;
import jakarta.json.JsonObject;

/**
 * The results of transactional tools' calls. Each is kept in the tool's own database and commits with the tool's work, so a call has
 * taken effect if, and only if, it has a receipt.
 *
 * <p>A call has one row there. The row holds either the receipt, or a fence: the number that a try must show to commit. A call's first
 * try shows 0, which is valid while there is no row.
 */
public interface Receipts {
    /** For a server that has no transactional tools. */
    Receipts NONE = new Receipts() {
        @Override
        public Settlement settle(Id id) {
            throw unknown(id.dataSource());
        }

        @Override
        public void erase(String dataSource, String runId) {
            throw unknown(dataSource);
        }

        private IllegalStateException unknown(String dataSource) {
            return new IllegalStateException("This server has no data source '" + dataSource + "'.");
        }
    };

    /**
     * Finds out whether a call has committed. If it has not, no try that began before now ever will. Any thread may call this, and
     * interrupt it.
     *
     * @throws Exception if the database cannot say
     */
    Settlement settle(Id id) throws Exception;

    /** Deletes a run's rows from one database. Doing that again is harmless. */
    void erase(String dataSource, String runId) throws Exception;

    /** @param call tells the call from the run's others, in at most 64 ASCII characters */
    record Id(String dataSource, String runId, String call) {}

    /** What became of a call's tries so far. */
    sealed interface Settlement {}

    record Committed(String receipt) implements Settlement {}

    /** @param fence what the next try must show */
    record NotCommitted(long fence) implements Settlement {}

    /** One try at a call. Its receipt is written inside the tool's transaction, once the tool's method has ended. */
    interface Try {
        Id id();

        long fence();

        /** @throws RuntimeException if the result cannot be recorded, or the try was given up; the transaction must then roll back */
        String receiptOf(ToolResult result);

        /** For an exception that lets the transaction commit, as a checked one does by default. */
        String receiptOf(Exception thrown);
    }

    /** The body of a tool that runs in a transaction. The engine calls it with a try, and never without. */
    interface TransactionalBody extends ToolDefinition.Body {
        /** The name of the data source that the tool works in. It is journaled, so it must mean the same on every node and after a restart. */
        String dataSource();

        /**
         * Runs the tool, and writes the try's receipt in its transaction. If the try's fence is no longer valid, it rolls back and
         * throws. It is called inside the origin's boundary.
         */
        ToolResult call(JsonObject arguments, StepContext context, Try attempt) throws Exception;
    }
}
