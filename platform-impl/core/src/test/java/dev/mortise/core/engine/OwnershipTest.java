package dev.mortise.core.engine;

import static dev.mortise.core.rig.Rig.request;
import static dev.mortise.core.rig.Script.call;
import static dev.mortise.core.rig.Script.calls;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.api.Failure;
import dev.mortise.api.Model;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Run;
import dev.mortise.api.Settings;
import dev.mortise.api.Storage;
import dev.mortise.api.ToolSpec;
import dev.mortise.api.User;
import dev.mortise.core.rig.OnEveryDatabase;
import dev.mortise.core.rig.OnRig;
import dev.mortise.core.service.data.Page;
import dev.mortise.core.service.data.RunFilter;
import dev.mortise.core.service.data.SessionFilter;
import dev.mortise.core.service.data.SessionSummary;
import dev.mortise.core.service.data.UserName;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@OnEveryDatabase
class OwnershipTest extends OnRig {
    static final Page.Request FIRST = Page.Request.first(9);

    @BeforeEach
    void define() {
        rig.module.tool(ToolSpec.named("pay").approval(true), rig.effect());
        rig.agent().model.then((Model)
                (request, context) -> context.input().text().equals("Pay.")
                        ? calls(call("pay", ""))
                        : ModelResponse.of(request.messages().size() + " said"));
    }

    User signIn(String subject, String name) {
        return rig.services().users().signIn(User.of(name), "https://issuer", Optional.of(subject));
    }

    Run run(User user, String input) {
        return rig.settled(rig.runs()
                .as(user)
                .start(request(input).sessionId("s").idempotencyKey(input).build()));
    }

    Storage storage() {
        return rig.opened().moduleData().storageOf("module", Settings.of(Map.of()));
    }

    @Test
    void aNameThatPassesToSomebodyElseBringsNothingWithIt() {
        User left = signIn("left", "kim");
        Run said = run(left, "Hello.");
        Run waiting = run(left, "Pay.");
        storage().of(left).put("secret", JsonValue.TRUE);
        rig.crash();
        User hired = signIn("hired", "kim");

        assertThat(rig.runs().as(hired).find(said.id())).isEmpty();
        assertThat(rig.services()
                        .queries(hired)
                        .runs(RunFilter.ALL.ofUser("kim"), FIRST)
                        .items())
                .isEmpty();
        assertThat(rig.services().queries(hired).waits(FIRST).items()).isEmpty();
        assertThat(storage().of(hired).list("")).isEmpty();
        assertRefused(
                () -> rig.runs()
                        .as(hired)
                        .answer(waiting.id(), waiting.waits().get(0).id(), JsonValue.TRUE),
                Failure.NOT_FOUND);
        Run own = run(hired, "Hello.");
        assertThat(own.id()).isNotEqualTo(said.id());
        assertThat(List.of(own.user(), own.text())).containsExactly("kim", "1 said");
        assertThat(rig.services()
                        .sessions(hired)
                        .list(null, SessionFilter.ALL, FIRST)
                        .items())
                .extracting(SessionSummary::user)
                .containsExactly("kim");
    }

    @Test
    void aPersonKeepsEverythingUnderANewNameWhichThenGoesToNobodyElse() {
        Run before = run(signIn("s1", "kim"), "Hello.");
        Run stored = run(User.of("lee"), "Hello.");

        assertThat(rig.runs().as(signIn("s1", "lee")).find(before.id())).isPresent();
        assertThat(rig.runs().as(signIn("s2", "lee")).find(stored.id())).isEmpty();
    }

    @Test
    void whatIsStoredUnderANameGoesToTheFirstSubjectThatSignsInUnderIt() {
        Run stored = run(User.of("kim"), "Hello.");

        assertThat(rig.runs().as(signIn("first", "kim")).find(stored.id())).isPresent();
        assertThat(rig.runs().as(signIn("second", "kim")).find(stored.id())).isEmpty();
        assertThat(rig.services()
                        .users()
                        .signIn(User.of("kim"), "https://other", Optional.of("first"))
                        .id())
                .isNotEqualTo("kim");
    }

    @Test
    void nobodyTakesAnotherPersonsIdOrTheServersOwnAsTheirName() {
        signIn("first", "kim");
        String second = signIn("second", "kim").id();

        assertThat(signIn("third", second).id()).isNotEqualTo(second);
        assertThat(signIn("fourth", "system").id()).isNotEqualTo("system");
        assertRefused(() -> signIn("a\0b", "nul"), Failure.INVALID);
    }

    @Test
    void anAdminMustSayWhoIsMeantByANameThatSeveralHaveHad() {
        run(signIn("left", "kim"), "Hello.");
        Run hired = run(signIn("hired", "kim"), "Hello.");

        assertThatThrownBy(() -> rig.sessions().delete(new UserName("kim", null), "s"))
                .hasMessageContainingAll("subject=", "hired", "left");
        rig.sessions().delete(new UserName("kim", "left"), "s");

        assertThat(rig.queries().runs(RunFilter.ALL, FIRST).items())
                .extracting(Run::id)
                .containsExactly(hired.id());
    }
}
