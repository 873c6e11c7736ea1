package dev.mortise.core.step.extension;

import static java.util.Objects.requireNonNull;

import dev.mortise.api.Failure;
import dev.mortise.api.StepContext;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.policy.CallGuard;
import dev.mortise.core.policy.CallListener;
import dev.mortise.core.policy.CalleeException;
import dev.mortise.core.policy.FailedTry;
import dev.mortise.core.policy.GuardTarget;
import dev.mortise.core.policy.queue.Limit;
import dev.mortise.core.step.AbortSignal;
import dev.mortise.core.step.execution.PendingWrites;
import dev.mortise.core.step.execution.StepExecution;
import dev.mortise.core.step.execution.StepFailed;
import dev.mortise.core.step.execution.StepServices;
import dev.mortise.core.step.model.TextSink;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/**
 * Makes a guard's tries on threads of their own, so that a timeout or a cancel frees the step even if the callee
 * ignores it. Each try has pending writes of its own, which count only if it succeeds.
 */
public record GuardedInvoker(
        StepExecution execution,
        CalledExtension called,
        PendingWrites pendingWrites,
        AbortSignal abort,
        TextSink text) {
    /** Extension code, which is entered through its module's boundary. */
    public interface Code<T> {
        T run(StepContext context) throws Exception;
    }

    /** Such code, where it must know what its try has written, and whether the try was given up. */
    public interface TryCode<T> {
        T run(StepContext context, PendingWrites written, AbortSignal givenUp) throws Exception;
    }

    /** @throws Failure once the guard has given up */
    public <T> T call(CallGuard guard, Class<T> type, Code<T> code) {
        return call(guard, type, () -> {}, (context, written, givenUp) -> code.run(context));
    }

    /** @param starting runs once, when the first try has its turn */
    public <T> T call(CallGuard guard, Class<T> type, Runnable starting, TryCode<T> code) {
        try {
            return guard.call(
                    execution.attempt().run().user().id(),
                    type,
                    () -> tryOnce(code, Optional.of(guard)),
                    new Journaling(starting));
        } catch (Failure failure) {
            abort.check();
            if (failure.getCause() instanceof StepFailed inHook) {
                throw inHook;
            }
            throw failure;
        }
    }

    public <T> T tryOnce(Code<T> code) throws CalleeException, InterruptedException {
        return tryOnce((context, written, givenUp) -> code.run(context), Optional.empty());
    }

    private <T> T tryOnce(TryCode<T> code, Optional<CallGuard> guard) throws CalleeException, InterruptedException {
        StepServices services = execution.services();
        var stop = new AbortSignal(services.executor());
        PendingWrites branch = pendingWrites.branch();
        var context = ContextProxy.of(new ExtensionContext(execution, called, branch, stop, text) {
            @Override
            public void reportRateLimit(long limit, long remaining, Duration resetsIn) {
                guard.ifPresent(own -> own.queue().reportLimit(limit, remaining, resetsIn));
            }
        });
        var task = new FutureTask<>(services.observer()
                .carry(execution
                        .attempt()
                        .currentRun()
                        .around(() -> stop.during(
                                () -> called.origin().boundary().enter(() -> code.run(context, branch, stop))))));
        if (abort.isFired()) {
            throw new InterruptedException();
        }
        services.executor().execute(task);
        try {
            T result = task.get();
            pendingWrites.adopt(branch);
            return result;
        } catch (InterruptedException e) {
            stop.fire();
            text.reset();
            throw e;
        } catch (ExecutionException e) {
            text.reset();
            throw new CalleeException(reported(requireNonNull(e.getCause())));
        }
    }

    private final class Journaling implements CallListener {
        private final Runnable starting;

        Journaling(Runnable starting) {
            this.starting = starting;
        }

        @Override
        public void starting() {
            starting.run();
        }

        @Override
        public void retrying(FailedTry failedTry) {
            record(new Fact.CallRetried(execution.id(), failedTry.target(), failedTry.code(), failedTry.message()));
        }

        @Override
        public void queued(GuardTarget target, Limit limit) {
            record(new Fact.CallQueued(execution.id(), target.toString(), limit.word()));
        }

        @Override
        public void dequeued() {
            record(new Fact.CallDequeued(execution.id()));
        }

        /** A guard tries nothing more for an attempt that was given up, so then there is nothing to journal. */
        private void record(Fact fact) {
            if (!abort.isFired()) {
                execution.attempt().journal().record(fact);
            }
        }
    }

    /** A hook that failed inside the callee is no fault of the callee's, so it is neither retried nor counted. */
    private Throwable reported(Throwable raw) {
        Throwable thrown = execution.tokens().reportable(raw);
        if (thrown instanceof StepFailed failed) {
            return Failure.permanent(failed.failure().code(), failed.failure().getMessage())
                    .causedBy(failed);
        }
        if (!(thrown instanceof Failure)) {
            execution.log("The " + called.name(), thrown);
        }
        return thrown;
    }
}
