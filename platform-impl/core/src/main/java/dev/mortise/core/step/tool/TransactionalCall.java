package dev.mortise.core.step.tool;

import dev.mortise.api.Failure;
import dev.mortise.api.StepContext;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolResult;
import dev.mortise.core.catalog.Receipts;
import dev.mortise.core.catalog.ToolDefinition;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.step.AbortSignal;
import dev.mortise.core.step.execution.PendingWrites;
import dev.mortise.core.step.execution.StepExecution;
import jakarta.json.JsonObject;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One attempt's tries at a tool that runs in a transaction. Each try writes the facts that would end the attempt into that
 * transaction, as its receipt. The database is asked only where a try has come that far, and has then not said how it ended.
 */
final class TransactionalCall {
    private final StepExecution execution;
    private final ToolCall call;
    private final JsonObject arguments;
    private final ToolDefinition tool;
    private final Receipts.TransactionalBody body;
    private final ToolInvocation invocation;
    private final CallEnding ending;
    private final CallReceipt receipt;

    /** What is known of the tries so far; absent if the database must be asked before another. */
    private Receipts.@Nullable Settlement known;

    private boolean mayHaveCommitted;

    /** @param first whether no earlier attempt has started the tool */
    TransactionalCall(
            StepExecution execution,
            ToolCall call,
            JsonObject arguments,
            ToolDefinition tool,
            Receipts.TransactionalBody body,
            boolean first) {
        this.execution = execution;
        this.call = call;
        this.arguments = arguments;
        this.tool = tool;
        this.body = body;
        invocation = new ToolInvocation(execution, call);
        ending = new CallEnding(execution, call);
        receipt = new CallReceipt(execution, call, body.dataSource());
        known = first ? new Receipts.NotCommitted(0) : null;
    }

    List<Fact> make(Runnable starting) {
        ToolResult result;
        try {
            result = invocation.call(tool, starting, this::tryOnce);
        } catch (Failure failure) {
            Optional<List<Fact>> settled = mayHaveCommitted() ? receipt.unlessRolledBack(failure) : Optional.empty();
            return settled.orElseGet(() -> ending.givenUp(invocation.guard(tool), failure));
        }
        if (known() instanceof Receipts.Committed earlier) {
            return receipt.recovered(earlier, null);
        }
        return mayHaveCommitted() ? receipt.committed(ending.returned(result)) : ending.returned(rolledBack(result));
    }

    /** The tool has returned from a transaction that was marked for rollback, and may not know that. */
    private static ToolResult rolledBack(ToolResult result) {
        return result.isError()
                        || result.question().isPresent()
                        || result.delegate().isPresent()
                ? result
                : result.withValue(
                        result.text() + "\nIts transaction did not commit, so nothing that it wrote was kept.");
    }

    private ToolResult tryOnce(StepContext context, PendingWrites written, AbortSignal givenUp) throws Exception {
        Receipts.Settlement before = known();
        if (before == null) {
            before = receipt.settle();
            learn(before, givenUp);
        }
        if (!(before instanceof Receipts.NotCommitted open)) {
            return ToolResult.ok("An earlier try has committed.");
        }
        var attempt = new Try(open.fence(), written, givenUp);
        return attempt.asRecorded(body.call(arguments, context, attempt));
    }

    private synchronized Receipts.@Nullable Settlement known() {
        return known;
    }

    private synchronized boolean mayHaveCommitted() {
        return mayHaveCommitted;
    }

    /** A try that was given up may still be running, and from then on changes nothing here and gets no receipt. */
    private synchronized void learn(Receipts.@Nullable Settlement settlement, AbortSignal givenUp) {
        givenUp.check();
        known = settlement;
        mayHaveCommitted = !(settlement instanceof Receipts.NotCommitted);
    }

    private final class Try implements Receipts.Try {
        private final long fence;
        private final PendingWrites written;
        private final AbortSignal givenUp;
        private @Nullable Object value;
        private @Nullable ToolResult recorded;

        Try(long fence, PendingWrites written, AbortSignal givenUp) {
            this.fence = fence;
            this.written = written;
            this.givenUp = givenUp;
        }

        @Override
        public Receipts.Id id() {
            return receipt.id();
        }

        @Override
        public long fence() {
            return fence;
        }

        @Override
        public String receiptOf(ToolResult result) {
            value = result.value();
            recorded = invocation.normalize(tool, result);
            return issue(ending.returned(recorded, execution.pendingWrites().with(written)));
        }

        /** A stream can be read only once, and an entity only within its transaction. */
        @SuppressWarnings("ReferenceEquality") // an interceptor may have put another value in its place
        ToolResult asRecorded(ToolResult returned) {
            return recorded != null && returned.value() == value ? recorded : returned;
        }

        @Override
        public String receiptOf(Exception thrown) {
            Failure failure = invocation.guard(tool).describe(thrown);
            return issue(List.of(new Fact.ToolFailed(execution.id(), call, failure.code(), failure.getMessage())));
        }

        private String issue(List<Fact> facts) {
            String text = execution.services().receiptFormat().write(facts);
            learn(null, givenUp);
            return text;
        }
    }
}
