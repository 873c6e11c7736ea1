package dev.mortise.http.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.api.Failure;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Run;
import dev.mortise.api.RunEvent;
import dev.mortise.api.RunRequest;
import dev.mortise.api.Runs;
import dev.mortise.api.User;
import dev.mortise.api.Wait;
import dev.mortise.core.catalog.AgentDefinition;
import dev.mortise.core.catalog.Catalog;
import dev.mortise.core.catalog.HookPoint;
import dev.mortise.core.catalog.Spelling;
import dev.mortise.core.engine.Archive;
import dev.mortise.http.security.VisibleAgents;
import jakarta.json.Json;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The agents and runs as one caller has them. Here a run has settled once it has ended or needs somebody; a sleep is work. */
public record AgentAccess(User user, Runs runs, Archive archive, Supplier<Catalog> catalog) {
    /** The waits that somebody can answer. */
    public static List<Wait> questions(Run run) {
        return run.status() == Run.Status.WAITING
                ? run.waits().stream()
                        .filter(wait -> !wait.kind().equals(Wait.SLEEP))
                        .toList()
                : List.of();
    }

    /** The calls of its own tools that the caller is to make. */
    public static List<Wait> calls(Run run) {
        return questions(run).stream()
                .filter(wait -> wait.kind().equals(Wait.CALL))
                .toList();
    }

    /** Why a settled run has no answer. */
    public static String shortfall(Run run) {
        return questions(run).stream()
                .findFirst()
                .map(wait -> "The run " + run.id()
                        + " has not finished. It waits for an answer in the console, or at /api/waits: "
                        + wait.prompt())
                .orElseGet(() -> "The run " + run.id() + " ended as " + codeOf(run) + ". "
                        + run.error().map(Run.Problem::message).orElse(""));
    }

    public static String codeOf(Run run) {
        return run.status().name().toLowerCase(Locale.ROOT);
    }

    /** 32 hexadecimal digits that stand for these values, for an idempotency key. */
    public static String key(Object... values) {
        try {
            byte[] text = Json.createArrayBuilder(
                            Stream.of(values).map(Object::toString).toList())
                    .build()
                    .toString()
                    .getBytes(UTF_8);
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text), 0, 16);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    public List<AgentDefinition> agents() {
        return VisibleAgents.visibleTo(user, catalog.get());
    }

    public AgentDefinition agent(String name) {
        return agents().stream()
                .filter(agent -> agent.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Failure.permanent(
                        Failure.NOT_FOUND,
                        "There is no agent '" + name + "'."
                                + Spelling.hint(
                                        name,
                                        agents().stream()
                                                .map(AgentDefinition::name)
                                                .toList())));
    }

    /** Whether the agent's own words are its answer, so that they can be shown before the run has ended. */
    public boolean speaksForItself(AgentDefinition agent) {
        return !agent.isNetwork()
                && agent.agent().output().isEmpty()
                && Stream.of(agent.extensions(), catalog.get().globals())
                        .allMatch(tier -> tier.hooksAt(HookPoint.AFTER_AGENT).isEmpty());
    }

    public CompletableFuture<Run> start(RunRequest request, Consumer<RunEvent> listener) {
        var seen = new AtomicLong();
        var settled = new CompletableFuture<Run>();
        CompletableFuture<Run> first = runs.stream(request, event -> {
            seen.accumulateAndGet(event.seq(), Math::max);
            listener.accept(event);
        });
        var unused = first.thenCompose(run -> {
                    CompletableFuture<Run> rest =
                            run.status().hasEnded() || !questions(run).isEmpty()
                                    ? first
                                    : follow(run.id(), seen.get(), listener);
                    var unusedStop = settled.whenComplete((done, left) -> rest.cancel(false));
                    return rest;
                })
                .handle((run, thrown) ->
                        thrown == null ? settled.complete(run) : settled.completeExceptionally(thrown));
        var unusedLeaving = settled.whenComplete((done, left) -> first.cancel(false));
        return settled;
    }

    public CompletableFuture<Run> follow(String runId, long afterSeq, Consumer<RunEvent> listener) {
        return runs.follow(
                runId, afterSeq, listener, waiting -> !questions(waiting).isEmpty());
    }

    /** The text of the run's answer, if that ran out of output tokens. A delegate's is no answer of the run's. */
    public Optional<String> cutAnswer(Run run) {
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

    /** Whether running it again could repeat something. */
    public static boolean hasStartedTools(Run run) {
        return run.usage().toolCalls() > 0;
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
