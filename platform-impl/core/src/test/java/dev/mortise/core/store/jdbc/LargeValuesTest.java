package dev.mortise.core.store.jdbc;

import static dev.mortise.core.rig.Rig.request;
import static dev.mortise.core.rig.Script.call;
import static dev.mortise.core.rig.Script.calls;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.api.Key;
import dev.mortise.api.Model;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Run;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.rig.Deployment;
import dev.mortise.core.rig.Rig;
import dev.mortise.core.rig.Script;
import dev.mortise.core.rig.TestDatabase;
import dev.mortise.core.rig.TestStore;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** MariaDB takes 16 MiB in one statement by default, and hangs up on more. */
@Tag("services")
class LargeValuesTest {
    static final String MEGABYTE = "\"".repeat(1 << 19);

    final Rig rig = new Rig(() -> new TestStore(new Deployment(TestDatabase.MARIADB, false), null));

    @AfterEach
    void stop() {
        rig.close();
    }

    @Test
    void aCommitAndATranscriptThatAreLargerAreStoredInParts() {
        rig.module.tool("read", (label, context) -> MEGABYTE);
        rig.agent().model.then((Model) (request, context) ->
                Script.results(request.messages()).size() < 9 ? calls(call("read", "")) : ModelResponse.of("Read."));

        Run large = rig.run(request(MEGABYTE.repeat(9)).sessionId("s"));
        rig.crash();
        Run next = rig.run(request("More.").sessionId("s"));

        assertThat(List.of(large.text(), next.text())).containsOnly("Read.");
        assertThat(rig.model.last().messages()).hasSize(21);
        rig.erasure().deleteRun(large.id());
        assertThat(rig.transcript(next)).hasSize(2);
    }

    @Test
    void whatCannotBeSplitIsRefusedByNameAndTheStoreStaysUp() {
        rig.module.tool("hoard", (label, context) -> {
            context.state().append(Key.listOf("hoard", String.class).inSession(), MEGABYTE.repeat(9));
            return "kept";
        });
        rig.agent().model.then(call("hoard", ""), call("hoard", ""), "Done.");

        assertThatThrownBy(() -> rig.start(MEGABYTE.repeat(17))).hasMessageContaining("max_allowed_packet");
        Run outgrown = rig.run(request("Go.").sessionId("s"));

        assertThat(outgrown.error().orElseThrow().message()).contains("max_allowed_packet");
        assertThat(rig.engine().problem()).isEmpty();
        assertThat(rig.run(request("Again.").sessionId("s")).text()).isEqualTo("Done.");
    }

    @Test
    void aQueuedRunThatCannotBeStoredWithItsSessionsStateFailsAndHoldsUpNoOther() {
        rig.module.tool("keep", (label, context) -> {
            context.state().set(Key.of("kept", String.class).inSession(), MEGABYTE.repeat(9));
            return "kept";
        });
        rig.agent().model.then(call("keep", ""), "Done.");
        rig.run(request("Go.").sessionId("s"));

        Run outgrown = rig.run(request("Go.")
                .sessionId("s")
                .state(Jsons.object().add("more", MEGABYTE.repeat(9)).build()));

        assertThat(outgrown.error().orElseThrow().message()).contains("max_allowed_packet");
        assertThat(rig.run(request("Again.").sessionId("s")).text()).isEqualTo("Done.");
    }
}
