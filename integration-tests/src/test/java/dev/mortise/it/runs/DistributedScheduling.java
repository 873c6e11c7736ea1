package dev.mortise.it.runs;

import static dev.mortise.it.harness.Patience.eventually;
import static dev.mortise.scripted.Reply.call;
import static dev.mortise.scripted.Reply.say;
import static java.util.Objects.requireNonNullElseGet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.mortise.it.harness.Client;
import dev.mortise.it.harness.Server;
import dev.mortise.scripted.Script;
import jakarta.json.JsonObject;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Two nodes on one database, and what can go wrong among them. */
@Tag("services")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
abstract class DistributedScheduling extends Scheduling {
    /** The order of a test that leaves a node stopped. */
    static final int LAST = Integer.MAX_VALUE;

    @AutoClose
    DatabaseStore store;

    abstract DatabaseStore newStore() throws SQLException;

    /** How a node reaches the store. */
    Server connect(int index, Server node) {
        return store.use(node);
    }

    /** The settings that put a node under this scheduler. */
    abstract Map<String, String> scheduler(int node);

    abstract void setEngineAway(boolean away) throws Exception;

    /** A node with an empty home. */
    Server node(int index) {
        return configured(connect(index, new Server("node")))
                .setting("mortise.shutdown-grace", "PT3M")
                .setting("mortise.datasource.default.url", store.url())
                .settings(scheduler(index));
    }

    @Override
    void startNodes() throws Exception {
        store = requireNonNullElseGet(store, () -> assertDoesNotThrow(this::newStore));
        nodes.addAll(List.of(node(0), node(1)));
        Server.startAll(nodes);
    }

    int nodeThatRan(String label) {
        return nodes.get(0).pid() == logbook.firstPid(label) ? 0 : 1;
    }

    /** Kills a node, if it is still alive, and starts another in its place. */
    void replace(int index) {
        nodes.get(index).kill();
        nodes.set(index, node(index).start());
    }

    /** Lets time pass for the scheduler, which meanwhile serves another run. */
    void runASleep(Client client, int seconds) {
        Script script = model.script(call("sleep", "{\"seconds\":" + seconds + "}"), say("Awake."));
        assertCompleted(client, client.start("shop", script.input()));
    }

    /** Lets running payments end. Each must have been made once, and the model must hear its result, not that it is unknown. */
    void assertPaidOnce(Client client, JsonObject run, Script script, String... labels) {
        List.of(labels).forEach(logbook::release);

        assertCompleted(client, run);
        assertThat(script.request(1).results())
                .isEqualTo(Stream.of(labels).map(label -> "paid " + label).toList());
        assertThat(labels).allMatch(label -> logbook.calls(label).size() == 1);
    }

    /** Stops a node as a roll-out does. Its payment goes on for longer than a silent node would keep it. */
    JsonObject payOnceThroughARollOut() {
        Script script = model.script(call("pay", label("rollout")), say("Paid."));
        JsonObject run = startUntil(script, "rollout");
        Server leaving = nodes.get(nodeThatRan("rollout"));
        Client staying = nodes.get(1 - nodeThatRan("rollout")).client();

        leaving.terminate();
        runASleep(staying, 8);

        assertPaidOnce(staying, run, script, "rollout");
        leaving.awaitExit();
        return run;
    }

    @Test
    @Tag("long")
    void whatWasStoredWhileTheEngineWasAwayOutlivesItsNodeAndANewNodeFetchesWhatRunsArePinnedTo() throws Exception {
        one().upload(versioned("old", 1)).expect(201);
        Script pinned = model.script(call("old_version", "{}"), say("Done."));
        JsonObject answered = one().run("old", pinned.input());
        one().upload(versioned("old", 2)).expect(201);

        setEngineAway(true);
        eventually().until(() -> one().get("/health/ready").body().contains("cannot be reached"));
        JsonObject accepted = one().start("shop", model.script(say("Done.")).input());
        one().answer(answered, true).expect(200);
        nodes.forEach(Server::kill);
        nodes.clear();
        setEngineAway(false);
        startNodes();

        assertCompleted(other(), accepted);
        assertCompleted(other(), answered);
        assertThat(pinned.request(1).results()).containsExactly("v1");
        awaitReady();
    }

    @Test
    void withTheDatabaseAwayNothingIsAcceptedAndNothingIsLost() throws Exception {
        Script script = model.script(call("pay", label("outage")), say("Done."));
        JsonObject run = startUntil(script, "outage");

        store.takeAway();
        logbook.release("outage");
        eventually().until(() -> other().get("/health/ready").body().contains("store is unavailable"));
        other().post("/api/runs", Map.of("agent", "shop", "input", "Hello.")).problem(503);
        store.bringBack();

        awaitReady();
        assertCompleted(other(), run);
        assertThat(script.request(1).results()).containsExactly("paid outage");
    }

    @Test
    void whenANodeIsKilledInMidToolTheOtherFinishesTheRunAndPaysNoSecondTime() {
        Script script = model.script(call("pay", label("killed")), say("Check it."));
        JsonObject run = startUntil(script, "killed");
        int victim = nodeThatRan("killed");

        nodes.get(victim).kill();
        long killedAt = System.nanoTime();

        assertCompleted(nodes.get(1 - victim).client(), run);
        System.out.printf("%s: takeover in %.1f s%n", getClass().getSimpleName(), (System.nanoTime() - killedAt) / 1e9);
        assertThat(logbook.calls("killed")).hasSize(1);
        assertThat(script.request(1).results().get(0)).contains("unknown");
        replace(victim);
        awaitReady();
    }
}
