package dev.mortise.core.store.jdbc;

import static dev.mortise.core.rig.Rig.request;
import static dev.mortise.core.rig.Script.call;
import static dev.mortise.core.rig.Script.calls;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.api.Model;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Run;
import dev.mortise.api.Settings;
import dev.mortise.api.ToolSpec;
import dev.mortise.api.User;
import dev.mortise.core.rig.Deployment;
import dev.mortise.core.rig.Rig;
import dev.mortise.core.rig.Script;
import dev.mortise.core.rig.TestDatabase;
import dev.mortise.core.rig.TestStore;
import dev.mortise.core.service.data.Page;
import dev.mortise.core.service.data.RunFilter;
import jakarta.json.JsonValue;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Tag("services")
class StoreCopyTest {
    static Stream<TestDatabase> servers() {
        return TestDatabase.wanted().stream().filter(database -> database != TestDatabase.SQLITE);
    }

    static Rig defined(Rig rig) {
        rig.module.tool(ToolSpec.named("refund").approval(true), rig.effect());
        rig.agent().model.then((Model)
                (request, context) -> context.input().text().equals("Refund.")
                                && Script.results(request.messages()).isEmpty()
                        ? calls(call("refund", "nul \0 😀"))
                        : ModelResponse.of(request.messages().size() + " said"));
        return rig;
    }

    @ParameterizedTest
    @MethodSource("servers")
    void runsSessionsAndStorageGoOnInTheCopyWhichIsThenNoTargetAgain(TestDatabase database, @TempDir Path folder) {
        Run waiting;
        try (Rig source = defined(new Rig(() -> new TestStore(Deployment.SERVER, folder)))) {
            source.run(request("Hello.").sessionId("rené"));
            source.run(request("Hello.").sessionId("Rene "));
            waiting = source.run(request("Refund.").sessionId("rené"));
            source.opened()
                    .moduleData()
                    .storageOf("shop", Settings.of(Map.of()))
                    .of(User.of("😀"))
                    .put("天", JsonValue.TRUE);
        }
        String url = database.newUrl();

        assertThat(StoreCopy.copy(folder, url)).containsEntry("mortise_runs", 3L);

        try (Rig copy = defined(new Rig(() -> new TestStore(Deployment.SERVER, folder)))) {
            copy.opening = unused -> JdbcStore.at(url, false);
            assertThat(copy.answer(waiting, JsonValue.TRUE).text()).isEqualTo("5 said");
            assertThat(copy.log).containsExactly("nul \0 😀");
            Run latest = copy.run(request("More.").sessionId("Rene "));
            assertThat(latest.text()).isEqualTo("3 said");
            assertThat(copy.queries().runs(RunFilter.ALL, Page.Request.first(1)).items())
                    .extracting(Run::id)
                    .containsExactly(latest.id());
            assertThat(copy.opened().moduleData().ofUser("😀")).hasToString("{\"shop\":{\"天\":true}}");
        }
        assertThatThrownBy(() -> StoreCopy.copy(folder, url)).hasMessageContaining("already used");
    }
}
