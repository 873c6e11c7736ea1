package dev.mortise.api;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The terms of an approval: who gives it, what they are shown, and what happens while they do not. It is immutable.
 *
 * <p>Its times count from when the wait opens, and hold through restarts. Where approvers are named, the run's own user is not one of
 * them unless {@code mortise.tool.NAME.self-approval} says so.
 */
public final class Approval {
    private static final Duration SHORTEST = Duration.ofSeconds(1);

    private final Approvers approvers;
    private final Map<String, String> details;
    private final @Nullable Duration reminder;
    private final @Nullable Escalation escalation;
    private final @Nullable Deadline deadline;

    /** From this time on, these may approve as well. */
    public record Escalation(Duration after, Approvers to) {}

    /** At this time the wait ends by itself, with this outcome. */
    public record Deadline(Duration after, boolean approves) {}

    private Approval(
            Approvers approvers,
            Map<String, String> details,
            @Nullable Duration reminder,
            @Nullable Escalation escalation,
            @Nullable Deadline deadline) {
        this.approvers = requireNonNull(approvers, "approvers");
        this.details = details;
        this.reminder = reminder;
        this.escalation = escalation;
        this.deadline = deadline;
    }

    public static Approval by(Approvers approvers) {
        return new Approval(approvers, Map.of(), null, null, null);
    }

    /** The same terms for other approvers. */
    public Approval withApprovers(Approvers others) {
        return new Approval(others, details, reminder, escalation, deadline);
    }

    /** Shows the approver one more fact, such as the budget that is left. The run's user sees it too, unless the tool is private. */
    public Approval showing(String name, Object value) {
        Map<String, String> more = new LinkedHashMap<>(details);
        more.put(requireNonNull(name, "name"), value.toString());
        return new Approval(approvers, Collections.unmodifiableMap(more), reminder, escalation, deadline);
    }

    /** Adds the event {@code wait.reminded} to the run at this interval, a hundred times at most. */
    public Approval remindingEvery(Duration interval) {
        return new Approval(
                approvers,
                details,
                Ranges.atLeast(SHORTEST, "The time between reminders", interval),
                escalation,
                deadline);
    }

    public Approval escalatingAfter(Duration time, Approvers to) {
        if (!to.areNamed()) {
            throw new IllegalArgumentException("An escalation must name roles or persons");
        }
        return new Approval(
                approvers,
                details,
                reminder,
                new Escalation(Ranges.atLeast(Duration.ZERO, "The time until an escalation", time), to),
                deadline);
    }

    /** Denies the call if nobody has answered by then. */
    public Approval deniedAfter(Duration time) {
        return ending(time, false);
    }

    /** Approves the call if nobody has objected by then. */
    public Approval approvedAfter(Duration time) {
        return ending(time, true);
    }

    public Approvers approvers() {
        return approvers;
    }

    /** What {@link #showing} has added, in that order. */
    public Map<String, String> details() {
        return details;
    }

    public Optional<Duration> reminder() {
        return Optional.ofNullable(reminder);
    }

    public Optional<Escalation> escalation() {
        return Optional.ofNullable(escalation);
    }

    public Optional<Deadline> deadline() {
        return Optional.ofNullable(deadline);
    }

    private Approval ending(Duration time, boolean approves) {
        return new Approval(
                approvers,
                details,
                reminder,
                escalation,
                new Deadline(Ranges.atLeast(Duration.ZERO, "The time until a deadline", time), approves));
    }
}
