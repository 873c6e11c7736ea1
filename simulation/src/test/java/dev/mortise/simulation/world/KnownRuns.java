package dev.mortise.simulation.world;

import dev.mortise.api.Run;
import dev.mortise.core.service.data.Page;
import dev.mortise.core.service.data.RunFilter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Every run that there has been. They are found by listing the store, since a request that failed may have taken effect. */
public final class KnownRuns {
    private final World world;
    private final Map<String, KnownRun> byId = new LinkedHashMap<>();

    public record Changes(List<KnownRun> ended, boolean anyErased) {}

    KnownRuns(World world) {
        this.world = world;
    }

    public KnownRun get(String id) {
        return byId.get(id);
    }

    /** Oldest first. */
    public List<KnownRun> all() {
        return List.copyOf(byId.values());
    }

    public List<KnownRun> present() {
        return byId.values().stream().filter(run -> !run.isErased()).toList();
    }

    public boolean anyUnended() {
        return present().stream().anyMatch(run -> !run.status().hasEnded());
    }

    public Optional<KnownRun> pick(Predicate<KnownRun> fits) {
        return Optional.of(present().stream().filter(fits).toList())
                .filter(runs -> !runs.isEmpty())
                .map(world.dice::oneOf);
    }

    /** The run that a start or a fork has just made, if it has. */
    public Optional<KnownRun> discover(Person owner, KnownRun source) {
        return discover(owner, source, null, world.trail.now());
    }

    public void discoverCheckerOf(KnownRun parent) {
        discover(parent.owner(), null, parent, world.scheduler().attemptBegunAt());
    }

    private Optional<KnownRun> discover(Person owner, KnownRun source, KnownRun parent, int time) {
        return newest(1).stream()
                .filter(run -> !byId.containsKey(run.id()))
                .findFirst()
                .map(run -> {
                    var known = new KnownRun(byId.size() + 1, run, owner, source, parent, time);
                    byId.put(run.id(), known);
                    world.trail.add("  that is " + known);
                    return known;
                });
    }

    public Changes refresh() {
        Map<String, Run> stored = newest(1_000).stream().collect(Collectors.toMap(Run::id, run -> run));
        List<KnownRun> ended = new ArrayList<>();
        boolean anyErased = false;
        for (KnownRun run : present()) {
            Run now = stored.get(run.id());
            if (now == null) {
                world.trail.add("  " + run + " is gone");
                run.erasedAt = world.trail.now();
                anyErased = true;
                continue;
            }
            if (now.status().hasEnded() && !now.endedAt().equals(run.latest.endedAt())) {
                world.trail.add("  " + run + " is " + now.status()
                        + now.error().map(error -> ": " + error.code()).orElse(""));
                ended.add(run);
            }
            run.latest = now;
        }
        return new Changes(ended, anyErased);
    }

    private List<Run> newest(int most) {
        return world.rig.queries().runs(RunFilter.ALL, Page.Request.first(most)).items();
    }
}
