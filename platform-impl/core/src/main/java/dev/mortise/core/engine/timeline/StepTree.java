package dev.mortise.core.engine.timeline;

import dev.mortise.core.machine.fact.JournalEntry;
import dev.mortise.core.machine.frame.StepIds;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The steps of a timeline, in the order that they came up, each inside its agent's turn. */
final class StepTree {
    private final Map<String, TimelineStep> steps = new LinkedHashMap<>();

    Collection<TimelineStep> all() {
        return steps.values();
    }

    List<TimelineStep> unfinished() {
        return steps.values().stream().filter(step -> step.outcome == null).toList();
    }

    Optional<TimelineStep> find(String id) {
        return Optional.ofNullable(steps.get(StepIds.callOf(id)));
    }

    /** The step that a fact is about, which may be the first that is heard of it. */
    TimelineStep about(String id, JournalEntry entry) {
        TimelineStep step = find(id).orElseGet(() -> {
            String own = StepIds.callOf(id);
            TimelineStep parent = around(own);
            return add(own, StepKind.of(own), parent, parent.agent, entry);
        });
        step.touch(entry);
        return step;
    }

    /** Adds an agent's turn, which may turn out to be a network. */
    TimelineStep addFrame(String id, String agent, JournalEntry entry) {
        return add(id, StepKind.AGENT, id.equals(StepIds.ROOT) ? null : around(id), agent, entry);
    }

    private TimelineStep add(
            String id, StepKind kind, @Nullable TimelineStep parent, String agent, JournalEntry entry) {
        var step = new TimelineStep(id, kind, steps.size(), parent, agent, entry.time());
        steps.put(id, step);
        if (parent != null) {
            parent.children.add(step);
        }
        step.touch(entry);
        return step;
    }

    /** A round's calls lie below it by their ids, but come after it. */
    private TimelineStep around(String id) {
        String above = StepIds.parentOf(id);
        TimelineStep found = steps.get(above);
        return found == null || found.kind == StepKind.MODEL ? around(above) : found;
    }
}
