package dev.mortise.core.engine.timeline;

import dev.mortise.api.Usage;
import dev.mortise.core.machine.fact.JournalEntry;
import jakarta.json.JsonValue;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the facts so far say of one step. A call and the review of what it returned are one step here. */
final class TimelineStep {
    final String id;
    final int order;
    final @Nullable TimelineStep parent;
    final List<TimelineStep> children = new ArrayList<>(0);
    final String agent;

    /** What is served of it as it is, such as its arguments and its result. */
    final Map<String, JsonValue> details = new LinkedHashMap<>();

    /** Its retries, interruptions and other incidents, oldest first. */
    final List<JsonValue> history = new ArrayList<>(0);

    final List<JsonValue> notes = new ArrayList<>(0);
    final List<JsonValue> changes = new ArrayList<>(0);
    final List<TimelineWait> waits = new ArrayList<>(0);
    StepKind kind;
    Usage usage = Usage.NONE;

    /** The sequence number of the last fact about it, or about a step inside it. */
    long changedAt;

    boolean toolStarted;

    /** What its call came to, before the review of that. */
    @Nullable
    StepStatus returned;

    @Nullable
    StepStatus outcome;

    private final List<WorkPeriod> periods = new ArrayList<>(1);
    private Instant lastHeardOf;
    private boolean queued;

    TimelineStep(String id, StepKind kind, int order, @Nullable TimelineStep parent, String agent, Instant time) {
        this.id = id;
        this.kind = kind;
        this.order = order;
        this.parent = parent;
        this.agent = agent;
        this.lastHeardOf = time;
    }

    void touch(JournalEntry entry) {
        lastHeardOf = entry.time();
        for (TimelineStep step = this; step != null; step = step.parent) {
            step.changedAt = entry.seq();
        }
    }

    private boolean isAtWork() {
        return !periods.isEmpty() && periods.get(periods.size() - 1).to() == null;
    }

    void beginWork(Instant time) {
        periods.add(new WorkPeriod(time, null));
    }

    /** Whether an attempt at it is open. */
    boolean isClaimed() {
        return queued || isAtWork();
    }

    void enterQueue(Instant time) {
        endWork(time);
        queued = true;
    }

    void leaveQueue(Instant time) {
        if (queued) {
            queued = false;
            beginWork(time);
        }
    }

    void endWork(Instant time) {
        queued = false;
        if (isAtWork()) {
            periods.add(new WorkPeriod(periods.remove(periods.size() - 1).from(), time));
        }
    }

    /** Nobody knows when an attempt died, so it counts until its last sign of life. */
    void loseWork() {
        endWork(lastHeardOf);
    }

    void finish(StepStatus status, Instant time) {
        endWork(time);
        outcome = status;
    }

    /** In a fork, a step that had not finished begins afresh. */
    void forget() {
        periods.clear();
        queued = false;
        history.clear();
        waits.removeIf(wait -> !wait.isOpen());
        toolStarted = returned != null && toolStarted;
    }

    /** With those of the steps inside it. */
    List<WorkPeriod> periods() {
        return WorkPeriod.merged(withDescendants().flatMap(step -> step.periods.stream()));
    }

    Usage totalUsage() {
        return withDescendants().map(step -> step.usage).reduce(Usage.NONE, Usage::plus);
    }

    /** @param failed the step in which the run has failed */
    StepStatus status(boolean runEnded, @Nullable TimelineStep failed) {
        if (outcome != null) {
            return outcome;
        } else if (!runEnded) {
            return liveStatus();
        } else if (kind == StepKind.TOOL && returned != null) {
            return returned; // it has had its effect, even if its review has failed the run
        } else if (failed != null && withDescendants().anyMatch(failed::equals)) {
            return StepStatus.FAILED;
        } else if (returned != null) {
            return returned;
        }
        boolean begun = kind == StepKind.TOOL ? toolStarted : !periods().isEmpty() || !children.isEmpty();
        return begun ? StepStatus.STOPPED : StepStatus.NOT_RUN;
    }

    private StepStatus liveStatus() {
        if (withDescendants().anyMatch(TimelineStep::isAtWork)) {
            return StepStatus.RUNNING;
        } else if (withDescendants().anyMatch(step -> step.queued)) {
            return StepStatus.QUEUED;
        }
        return withDescendants().flatMap(step -> step.waits.stream()).anyMatch(TimelineWait::isOpen)
                ? StepStatus.WAITING
                : StepStatus.PENDING;
    }

    private Stream<TimelineStep> withDescendants() {
        return Stream.concat(Stream.of(this), children.stream().flatMap(TimelineStep::withDescendants));
    }
}
