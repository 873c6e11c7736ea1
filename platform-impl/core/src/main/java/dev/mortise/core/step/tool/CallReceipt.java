package dev.mortise.core.step.tool;

import static java.util.Objects.requireNonNullElse;

import dev.mortise.api.Failure;
import dev.mortise.api.ToolCall;
import dev.mortise.core.catalog.Receipts;
import dev.mortise.core.json.Digests;
import dev.mortise.core.machine.StepProgress;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.WaitRequest;
import dev.mortise.core.step.execution.StepExecution;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads from a tool's own database what became of one call. */
record CallReceipt(StepExecution execution, ToolCall call, String dataSource) {
    private static final Duration ANSWERS_WITHIN = Duration.ofSeconds(30);
    private static final long LONGEST_SLEEP_SECONDS = 60;
    /** That is about an hour. It is counted and not timed, so that a server that was down itself still gives the database time to come back. */
    private static final int MOST_DOUBTS = 65;

    /** It is the same for all attempts, so that even one that lives on after it was superseded cannot commit a second time. */
    Receipts.Id id() {
        int commits = execution.attempt().progress().tool().commits();
        return new Receipts.Id(dataSource, execution.attempt().run().id(), Digests.of(execution.id() + " " + commits));
    }

    Receipts.Settlement settle() throws Exception {
        return execution.services().receipts().settle(id());
    }

    /**
     * The facts that end the attempt if the call has committed, or if the database cannot say yet.
     *
     * @param seen how this attempt saw the call fail
     */
    Optional<List<Fact>> unlessRolledBack(@Nullable Failure seen) {
        // On a thread of its own, since a driver may ignore interrupts.
        var asking = new FutureTask<>(this::settle);
        execution.services().executor().execute(asking);
        Receipts.Settlement settlement;
        try {
            settlement = asking.get(ANSWERS_WITHIN.toSeconds(), TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            throw new CancellationException("The call was given up");
        } catch (ExecutionException | TimeoutException e) {
            execution.log("The data source '" + dataSource + "'", requireNonNullElse(e.getCause(), e));
            return Optional.of(inDoubt());
        } finally {
            asking.cancel(true);
        }
        return settlement instanceof Receipts.Committed committed
                ? Optional.of(recovered(committed, seen))
                : Optional.empty();
    }

    List<Fact> committed(List<Fact> ending) {
        return after(new Fact.ToolCommitted(execution.id(), false), ending);
    }

    List<Fact> recovered(Receipts.Committed committed, @Nullable Failure seen) {
        List<Fact> recorded = execution.services().receiptFormat().read(committed.receipt());
        if (!(recorded.get(0) instanceof Fact.ToolFailed failed)) {
            return after(new Fact.ToolCommitted(execution.id(), true), recorded);
        }
        // What was seen has the exception itself, which a fallback may ask for.
        Failure failure = seen != null && seen.code().equals(failed.code())
                ? seen
                : Failure.permanent(failed.code(), failed.message());
        return committed(new CallEnding(execution, call).failed(failure, () -> false));
    }

    private List<Fact> inDoubt() {
        StepProgress.ToolStart start = execution.attempt().progress().tool().start();
        int doubts = start == null ? 0 : start.doubts();
        if (doubts >= MOST_DOUBTS) {
            return new CallEnding(execution, call).outcomeUnknown();
        }
        long seconds = Math.min(1L << Math.min(doubts, 6), LONGEST_SLEEP_SECONDS);
        return execution.pause(WaitRequest.sleep(
                WaitRequest.SETTLE,
                execution.view().frame(),
                "Waiting for the database to say whether '" + call.name() + "' has taken effect.",
                execution.services().clock().instant().plusSeconds(seconds)));
    }

    private static List<Fact> after(Fact first, List<Fact> rest) {
        return Stream.concat(Stream.of(first), rest.stream()).toList();
    }
}
