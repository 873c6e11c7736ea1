package dev.mortise.simulation;

import dev.mortise.api.Message;
import dev.mortise.api.Run;
import dev.mortise.api.RunEvent;
import dev.mortise.core.engine.events.RunJson;
import dev.mortise.core.rig.Rig;
import dev.mortise.core.service.data.Page;
import dev.mortise.core.service.data.RunFilter;
import dev.mortise.simulation.world.KnownRun;
import dev.mortise.simulation.world.KnownRuns;
import dev.mortise.simulation.world.Person;
import dev.mortise.simulation.world.Rule;
import dev.mortise.simulation.world.World;
import jakarta.json.JsonObject;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads back what the server serves, and shows it to the rules. */
final class Inspector {
    private static final Page.Request ALL = Page.Request.first(1_000);

    private final World world;
    private final Map<KnownRun, Map<String, JsonObject>> steps = new HashMap<>();
    private final Map<KnownRun, Long> stepsReadTo = new HashMap<>();

    Inspector(World world) {
        this.world = world;
    }

    /** After an erasure every run is read again, since any may hold the erased words. */
    void inspectChanges() {
        KnownRuns.Changes changes = world.runs.refresh();
        if (changes.anyErased()) {
            inspectAll();
        } else if (!changes.ended().isEmpty()) {
            inspectLists();
            changes.ended().forEach(this::inspect);
        }
        if (!world.scheduler().hasTasks()) {
            world.check(Rule::allDelivered);
        }
    }

    void inspectAll() {
        inspectLists();
        world.runs.present().forEach(this::inspect);
    }

    private void inspectLists() {
        for (Person person : world.people.signedIn()) {
            List<Run> listed = world.queries(person).runs(RunFilter.ALL, ALL).items();
            world.check(rule -> rule.listed(person, listed));
        }
    }

    private void inspect(KnownRun run) {
        List<RunEvent> events = world.events(run);
        List<Message> transcript =
                world.sessions(run.owner()).messages(null, run.sessionId(), ALL).items();
        String text = RunJson.of(run.latest()) + " "
                + events.stream().map(RunEvent::data).toList() + transcript + readSteps(run);
        world.check(rule -> rule.served(run, text));
        world.check(rule -> rule.read(run, events));
        world.check(rule -> rule.stepsRead(run, steps.get(run).values()));
    }

    private JsonObject readSteps(KnownRun run) {
        JsonObject page =
                world.rig.services().steps(Rig.ADMIN).changedAfter(run.id(), stepsReadTo.getOrDefault(run, 0L));
        Map<String, JsonObject> known = steps.computeIfAbsent(run, first -> new HashMap<>());
        page.getJsonArray("steps").getValuesAs(JsonObject.class).forEach(step -> known.put(step.getString("id"), step));
        stepsReadTo.put(run, page.getJsonNumber("seq").longValue());
        return page;
    }
}
