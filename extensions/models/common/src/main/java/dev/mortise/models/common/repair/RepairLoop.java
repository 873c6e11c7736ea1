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
    private static final int MAX_REQUESTS = 20;

    private final ModelRequest request;
    private final StepContext context;
    private final LearnedRepairs learnedRepairs;
    private final List<Repair> known;
    private final List<Trial> trials = new ArrayList<>();
    /** The repairs that were made for the present complaint. */
    private final Set<Object> tried = new HashSet<>();

    private Usage usage = Usage.NONE;

    private record Trial(RejectedRequest rejected, Repair repair) {}

    RepairLoop(ModelRequest request, StepContext context, LearnedRepairs learnedRepairs) {
        this.request = request;
        this.context = context;
        this.learnedRepairs = learnedRepairs;
        known = learnedRepairs.repairsFor(context);
    }

    ModelResponse run(Function<RequestAttempt, ModelResponse> sender) {
        for (int requests = 1; ; requests++) {
            RepairedRequest repaired = repairedWith(Stream.empty());
            RequestAttempt attempt = repaired.attempt(context);
            try {
                ModelResponse response = repaired.restore(sender.apply(attempt));
                learnedRepairs.accepted(attempt.request());
                trials.forEach(trial -> learnedRepairs.learn(trial.repair(), trial.rejected(), context));
                return response;
            } catch (RejectedAttempt rejection) {
                rejection.usage().ifPresent(attempt::setUsage);
                if (rejection.kind() == RejectedAttempt.Kind.EMPTY_TURN && request.allowsSilence()) {
                    return ModelResponse.builder(Message.of(Message.Role.ASSISTANT, List.of()))
                            .build();
                }
                // Only the platform can take back text that has been shown, which it does when it retries.
                if (attempt.hasShownText() || requests == MAX_REQUESTS) {
                    throw rejection.failure();
                }
                trials.add(nextTrial(new RejectedRequest(rejection, attempt, learnedRepairs.model()))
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
        boolean ineffective = last >= 0 && latest.repeats(trials.get(last).rejected());
        RejectedRequest rejected = ineffective ? trials.remove(last).rejected() : latest;
        if (!ineffective) {
            tried.clear();
        }
        Optional<Repair> next = RepairRules.candidates(rejected, learnedRepairs::hasAccepted)
                .filter(repair -> !tried.contains(repair.key()))
                .filter(repair -> changes(repair, rejected))
                .findFirst();
        next.ifPresent(repair -> tried.add(repair.key()));
        return next.map(repair -> new Trial(rejected, repair));
    }

    private boolean changes(Repair repair, RejectedRequest rejected) {
        return repair.edit()
                .map(edit -> !edit.apply(rejected.body()).equals(rejected.body()))
                .orElseGet(() -> repairedWith(Stream.of(repair)).differsFrom(rejected.attempt(), context));
    }

    private RepairedRequest repairedWith(Stream<Repair> more) {
        return new RepairedRequest(
                request,
                Stream.of(known.stream(), trials.stream().map(Trial::repair), more)
                        .flatMap(repairs -> repairs)
                        .toList());
    }
}
