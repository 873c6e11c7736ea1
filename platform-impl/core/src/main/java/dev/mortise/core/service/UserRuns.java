package dev.mortise.core.service;

import dev.mortise.api.Run;
import dev.mortise.api.RunEvent;
import dev.mortise.api.RunRequest;
import dev.mortise.api.Runs;
import dev.mortise.api.User;
import dev.mortise.core.json.Digests;
import dev.mortise.core.machine.Identifiers;
import dev.mortise.core.store.IdempotentRequest;
import jakarta.json.JsonValue;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** {@link Runs} as one user has them. */
public record UserRuns(User user, RunReader reader, RunStarter starter, RunControl control, WaitAnswers answers)
        implements Runs {
    @Override
    public Runs as(User other) {
        return new UserRuns(other, reader, starter, control, answers);
    }

    @Override
    public Run start(RunRequest request) {
        return starter.start(user, request, NewRuns.newId());
    }

    /** The subscription is in place before the run exists, so that its first model call already streams. */
    @Override
    public CompletableFuture<Run> stream(RunRequest request, Consumer<RunEvent> listener) {
        String runId = NewRuns.newId();
        CompletableFuture<Run> done =
                reader.subscribe(user, runId, 0, listener, waiting -> true).done();
        try {
            Run run = starter.start(user, request, runId);
            if (run.id().equals(runId)) {
                return done;
            }
            done.cancel(false);
            return follow(run.id(), 0, listener);
        } catch (RuntimeException e) {
            done.cancel(false);
            throw e;
        }
    }

    @Override
    public Optional<Run> find(String runId) {
        return reader.find(user, runId);
    }

    @Override
    public CompletableFuture<Run> settled(String runId) {
        return reader.settled(user, runId);
    }

    @Override
    public Run await(String runId, Duration timeout) throws InterruptedException {
        CompletableFuture<Run> settled = settled(runId);
        try {
            return settled.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } catch (TimeoutException | ExecutionException e) {
            return reader.require(user, runId);
        } finally {
            settled.cancel(false);
        }
    }

    @Override
    public List<RunEvent> events(String runId, long afterSeq, int limit) {
        return reader.events(user, runId, afterSeq, limit);
    }

    @Override
    public CompletableFuture<Run> follow(
            String runId, long afterSeq, Consumer<RunEvent> listener, Predicate<Run> stopsAt) {
        return reader.follow(user, runId, afterSeq, listener, stopsAt);
    }

    @Override
    public Run answer(String runId, String waitId, JsonValue answer) {
        return answers.answer(user, runId, waitId, answer);
    }

    @Override
    public boolean signal(String key, JsonValue answer) {
        return answers.signal(user, key, answer, Optional.empty());
    }

    @Override
    public boolean signal(String key, JsonValue answer, String idempotencyKey) {
        return answers.signal(user, key, answer, Optional.of(idempotencyKey));
    }

    @Override
    public Run cancel(String runId) {
        return control.cancel(user, reader.require(user, runId));
    }

    @Override
    public Run retry(String runId) {
        return control.retry(user, reader.require(user, runId), null);
    }

    @Override
    public Run retry(String runId, String idempotencyKey) {
        return control.retry(user, reader.require(user, runId), Digests.of(user.id() + "\n" + checked(idempotencyKey)));
    }

    @Override
    public Run fork(String runId, long afterSeq) {
        return control.fork(user, reader.require(user, runId), afterSeq, Optional.empty());
    }

    @Override
    public Run fork(String runId, long afterSeq, String idempotencyKey) {
        var request = Optional.of(
                new IdempotentRequest(checked(idempotencyKey), Digests.of("fork " + runId + " " + afterSeq)));
        return starter.once(user, request, () -> control.fork(user, reader.require(user, runId), afterSeq, request));
    }

    private static String checked(String idempotencyKey) {
        return Identifiers.check("An idempotency key", idempotencyKey);
    }
}
