package dev.mortise.simulation.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.Run;
import dev.mortise.api.RunEvent;
import dev.mortise.simulation.application.Tools;
import dev.mortise.simulation.world.KnownRun;
import dev.mortise.simulation.world.Marks;
import dev.mortise.simulation.world.Rule;
import dev.mortise.simulation.world.World;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What a finished call wrote is in its run's state however that run ends, and in that of the session's later runs. */
final class FinishedWritesLast implements Rule {
    private final World world;
    private final Map<KnownRun, List<String>> booked = new HashMap<>();

    FinishedWritesLast(World world) {
        this.world = world;
    }

    @Override
    public void read(KnownRun run, List<RunEvent> events) {
        if (!run.status().hasEnded()
                || Events.dataOf("input.accepted", events).findAny().isEmpty()) {
            return;
        }
        booked.put(run, Events.finished("Booked", events));
        requireIn(run, Tools.IN_RUN.name(), booked.get(run));
        for (KnownRun earlier : world.runs.present()) {
            if (earlier.sharesSessionWith(run)
                    && earlier.begunAt() <= run.begunAt()
                    && !run.mayHaveOvertaken(earlier)) {
                requireIn(run, Tools.IN_SESSION.name(), booked.getOrDefault(earlier, List.of()));
            }
        }
        if (run.status() == Run.Status.COMPLETED) {
            requireIn(run, "notes", Events.finished("Noted", events));
        }
    }

    private static void requireIn(KnownRun run, String key, List<String> labels) {
        assertThat(Marks.in(String.valueOf(run.latest().state().get(key)), Marks.CALL))
                .as("'%s' in the state of %s", key, run)
                .containsAll(labels);
    }
}
