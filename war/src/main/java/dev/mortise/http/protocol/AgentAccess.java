package dev.mortise.http.protocol;

import dev.mortise.api.ModelResponse;
import dev.mortise.api.Run;
import dev.mortise.api.RunEvent;
import dev.mortise.api.RunRequest;
import dev.mortise.api.Runs;
import dev.mortise.api.User;
import dev.mortise.core.service.AgentDirectory;
import dev.mortise.core.service.RunQueries;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The agents and runs that one user may reach. Following a run here ends once it has ended or somebody must answer it, and goes on
 * while it only sleeps.
 */
public record AgentAccess(User user, Runs runs, RunQueries queries, Supplier<AgentDirectory> directory) {
    /** As they are now, since a stream outlasts changes of modules. */
    public AgentDirectory agents() {
        return directory.get();
    }

    public CompletableFuture<Run> start(RunRequest request, Consumer<RunEvent> listener) {
        var seen = new AtomicLong();
        var outcome = new CompletableFuture<Run>();
        CompletableFuture<Run> first = runs.stream(request, event -> {
            seen.accumulateAndGet(event.seq(), Math::max);
            listener.accept(event);
        });
        var unused = first.thenCompose(run -> {
                    CompletableFuture<Run> rest = run.status().hasEnded()
                                    || !RunOutcomes.answerableWaits(run).isEmpty()
                            ? first
                            : follow(run.id(), seen.get(), listener);
                    var unusedStop = outcome.whenComplete((done, left) -> rest.cancel(false));
                    return rest;
                })
                .handle((run, thrown) ->
                        thrown == null ? outcome.complete(run) : outcome.completeExceptionally(thrown));
        var unusedLeaving = outcome.whenComplete((done, left) -> first.cancel(false));
        return outcome;
    }

    public CompletableFuture<Run> follow(String runId, long afterSeq, Consumer<RunEvent> listener) {
        return runs.follow(
                runId,
                afterSeq,
                listener,
                waiting -> !RunOutcomes.answerableWaits(waiting).isEmpty());
    }

    /** The text of the run's answer, if that ran out of output tokens. A delegate's answer does not count. */
    public Optional<String> truncatedAnswer(Run run) {
        if (run.error()
                .filter(problem -> problem.code().equals("max_output_tokens"))
                .isEmpty()) {
            return Optional.empty();
        }
        return events(run.id())
                .filter(event -> event.type().equals("model.completed"))
                .map(RunEvent::data)
                .filter(reply -> reply.getString("finishReason").equals(ModelResponse.LENGTH)
                        && reply.getJsonArray("toolCalls").isEmpty())
                .findFirst()
                .filter(reply -> !reply.getString("step").contains("/agent/"))
                .map(reply -> reply.getString("text"));
    }

    /** All the stored events of a run. */
    public Stream<RunEvent> events(String runId) {
        return Stream.iterate(
                        runs.events(runId, 0, 200),
                        page -> !page.isEmpty(),
                        page -> runs.events(runId, page.get(page.size() - 1).seq(), 200))
                .flatMap(List::stream);
    }

    /** The sequence number just before any of these waits was answered. */
    public long seqBeforeAnswers(String runId, Collection<String> waitIds) {
        return events(runId)
                .takeWhile(event -> !(event.type().equals("wait.answered")
                        && waitIds.contains(event.data().getString("id"))))
                .mapToLong(RunEvent::seq)
                .max()
                .orElse(0);
    }
}
