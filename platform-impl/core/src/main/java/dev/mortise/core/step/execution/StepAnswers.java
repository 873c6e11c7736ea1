package dev.mortise.core.step.execution;

import dev.mortise.api.Question;
import dev.mortise.api.Wait;
import dev.mortise.core.catalog.types.Mapping;
import dev.mortise.core.machine.StepProgress;
import dev.mortise.core.machine.StepStates;
import dev.mortise.core.step.extension.HookDecision;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The answers that a step has been given, and what this attempt's code has made of them. */
public final class StepAnswers {
    private final StepProgress progress;
    private final Set<String> read = ConcurrentHashMap.newKeySet(0);
    private final Map<String, String> unreadable = new ConcurrentHashMap<>(0);

    StepAnswers(StepProgress progress) {
        this.progress = progress;
    }

    public Optional<JsonValue> on(String topic) {
        return Optional.ofNullable(all().get(topic)).map(StepStates.Answered::answer);
    }

    /** An answer counts as none if it cannot be read, or if somebody could give it whom the question does not allow. */
    public <T> Optional<T> to(Question<T> question, Mapping mapping) {
        String topic = WaitRequests.topicOf(question);
        StepStates.Answered given = all().get(topic);
        if (given == null || !allows(question, given.closed().roles())) {
            return Optional.empty();
        }
        read.add(topic);
        try {
            return Optional.of(mapping.fromJson(given.answer(), question.type()));
        } catch (IllegalArgumentException e) {
            if (given.answer().equals(given.closed().pause().fallback())) {
                throw e; // asking again would only bring the same fallback
            }
            unreadable.put(topic, String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }

    Optional<String> whyUnreadable(Question<?> question) {
        return Optional.ofNullable(unreadable.get(WaitRequests.topicOf(question)));
    }

    /**
     * Whether somebody has said no to the call. That stands though the hook that asked has changed or gone. Only an approval
     * that code asked for itself is left to that code: to a hook that has just read it, or to the tool.
     */
    public boolean isDenied() {
        return all().values().stream()
                .filter(given -> given.closed().kind().equals(Wait.APPROVAL)
                        && given.answer().getValueType() != JsonValue.ValueType.TRUE)
                .map(given -> given.closed().pause())
                .anyMatch(pause -> WaitRequests.approvesCall(pause)
                        || !(progress.tool().counted() || read.contains(pause.topic())));
    }

    /** The approvals that were demanded for the call before. They are demanded still, if its arguments have changed since. */
    public List<HookDecision.Approval> earlierDemands() {
        return all().values().stream()
                .map(given -> given.closed().pause())
                .filter(WaitRequests::approvesCall)
                .map(pause -> new HookDecision.Approval(
                        pause.prompt(), pause.audience().roles()))
                .toList();
    }

    private static boolean allows(Question<?> question, Set<String> couldAnswer) {
        return question.roles().isEmpty()
                || (!couldAnswer.isEmpty() && question.roles().containsAll(couldAnswer));
    }

    private Map<String, StepStates.Answered> all() {
        return progress.recorded().answers();
    }
}
