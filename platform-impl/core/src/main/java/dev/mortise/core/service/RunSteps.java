package dev.mortise.core.service;

import dev.mortise.api.Run;
import dev.mortise.api.User;
import dev.mortise.core.engine.RunRepository;
import dev.mortise.core.engine.events.RunJson;
import dev.mortise.core.engine.timeline.Timeline;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.machine.fact.JournalEntry;
import dev.mortise.core.service.data.Page;
import dev.mortise.core.store.RunSummary;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;

/** Says what state each step of a run is in, and how long it has taken. */
public record RunSteps(User user, RunReader reader, InstantSource clock) {
    private static final int COMMITS_PER_READ = 256;

    /** The run, and those of its steps that have changed since a sequence number, as the HTTP API serves them. */
    public JsonObject changedAfter(String runId, long afterSeq) {
        Run run = reader.require(user, runId);
        if (afterSeq > 0 && reader.repository().entries(runId, afterSeq, 1).isEmpty()) {
            return served(run, Page.empty(), afterSeq, clock.instant());
        }
        Timeline timeline = timelineOf(runId);
        Instant now = clock.instant();
        return served(
                RunSummary.of(timeline.state()),
                timeline.changedAfter(afterSeq, user, now),
                timeline.state().seq(),
                now);
    }

    private Timeline timelineOf(String runId) {
        List<JournalEntry> entries = reader.repository().entries(runId, 0, COMMITS_PER_READ);
        if (entries.isEmpty()) {
            throw RunRepository.noSuchRun(runId);
        }
        var timeline = new Timeline(entries.get(0));
        entries.stream().skip(1).forEach(timeline::add);
        while (!entries.isEmpty()) {
            entries = reader.repository().entries(runId, timeline.state().seq(), COMMITS_PER_READ);
            entries.forEach(timeline::add);
        }
        return timeline;
    }

    private JsonObject served(Run run, Page<JsonObject> steps, long seq, Instant now) {
        return Jsons.object()
                .add("run", RunJson.of(run))
                .add("own", run.userId().equals(user.id()))
                .add("steps", Jsons.array(steps.items().stream()))
                .add("seq", steps.next().map(Long::parseLong).orElse(seq))
                .add("next", steps.next().<JsonValue>map(Jsons::text).orElse(JsonValue.NULL))
                .add("now", now.toString())
                .build();
    }
}
