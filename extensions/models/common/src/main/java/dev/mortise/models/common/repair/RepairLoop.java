package dev.mortise.models.common.repair;

import dev.mortise.api.Message;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.StepContext;
import dev.mortise.api.Usage;
import dev.mortise.models.common.error.RejectedAttempt;
import dev.mortise.models.common.http.RequestAttempt;
import dev.mortise.models.common.repair.rules.RejectedRequest;
import dev.mortise.models.common.repair.rules.Repair;
import dev.mortise.models.common.repair.rules.RepairRules;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The requests of one call. A refusal's words only suggest a repair, and the service's next answer judges it: one that
 * leaves the complaint as it was is taken back, and none is remembered until a request has succeeded.
 */
final class RepairLoop {
    private static final int MOST_REQUESTS = 20;

    private final ModelRequest request;
    private final StepContext context;
    private final LearnedRepairs memory;
    private final List<Repair> known;
    private final List<Trial> trials = new ArrayList<>();
    /** The repairs that were made for the present complaint. */
    private final Set<Object> tried = new HashSet<>();

    private Usage usage = Usage.NONE;

    private record Trial(RejectedRequest complaint, Repair repair) {}

    RepairLoop(ModelRequest request, StepContext context, LearnedRepairs memory) {
        this.request = request;
        this.context = context;
        this.memory = memory;
        known = memory.repairsFor(context);
    }

    ModelResponse run(Function<RequestAttempt, ModelResponse> sender) {
        for (int requests = 1; ; requests++) {
            RepairedRequest repaired = repairedWith(Stream.empty());
            RequestAttempt attempt = repaired.attempt(context);
            try {
                ModelResponse response = repaired.restore(sender.apply(attempt));
                memory.accepted(attempt.request());
                trials.forEach(trial -> memory.learn(trial.repair(), trial.complaint(), context));
                return response;
            } catch (RejectedAttempt rejection) {
                rejection.usage().ifPresent(attempt::setUsage);
                if (rejection.kind() == RejectedAttempt.Kind.EMPTY_TURN && request.allowsSilence()) {
                    return ModelResponse.builder(Message.of(Message.Role.ASSISTANT, List.of()))
                            .build();
                }
                // Only the platform can take back text that has been shown, which it does when it retries.
                if (attempt.hasShownText() || requests == MOST_REQUESTS) {
                    throw rejection.failure();
                }
                trials.add(nextTrial(new RejectedRequest(rejection, attempt, memory.model()))
                        .orElseThrow(rejection::failure));
            } finally {
                usage = usage.plus(attempt.usage());
            }
        }
    }

    /** What all its requests have used. */
    Usage usage() {
        return usage;
    }

    private Optional<Trial> nextTrial(RejectedRequest latest) {
        int last = trials.size() - 1;
        boolean inVain = last >= 0 && latest.repeats(trials.get(last).complaint());
        RejectedRequest complaint = inVain ? trials.remove(last).complaint() : latest;
        if (!inVain) {
            tried.clear();
        }
        Optional<Repair> next = RepairRules.candidates(complaint, memory::hasAccepted)
                .filter(repair -> !tried.contains(repair.key()))
                .filter(repair -> changes(repair, complaint))
                .findFirst();
        next.ifPresent(repair -> tried.add(repair.key()));
        return next.map(repair -> new Trial(complaint, repair));
    }

    private boolean changes(Repair repair, RejectedRequest complaint) {
        return repair.edit()
                .map(edit -> !edit.apply(complaint.body()).equals(complaint.body()))
                .orElseGet(() -> repairedWith(Stream.of(repair)).differsFrom(complaint.attempt(), context));
    }

    private RepairedRequest repairedWith(Stream<Repair> more) {
        return new RepairedRequest(
                request,
                Stream.of(known.stream(), trials.stream().map(Trial::repair), more)
                        .flatMap(repairs -> repairs)
                        .toList());
    }
}
