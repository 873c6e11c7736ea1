package dev.mortise.core.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.Run;
import dev.mortise.api.Settings;
import dev.mortise.api.User;
import dev.mortise.core.service.data.RunFilter;
import dev.mortise.core.service.data.SessionFilter;
import dev.mortise.core.service.data.SessionSummary;
import jakarta.json.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class NamesContractTest extends StoreContract {
    @Test
    void namesThatLookAlikeAreDifferentPeopleSessionsAndKeys() {
        for (String name : ALIKE) {
            assertThat(store.users().idOf(new UserStore.Identity("issuer", name, "", name, name)))
                    .isEqualTo(name);
            stored(Commits.with(
                    Commits.queued("own" + ALIKE.indexOf(name), new SessionId(name, "s")),
                    new IdempotentRequest("key", "")));
            stored(Commits.with(
                    Commits.queued("ann" + ALIKE.indexOf(name), new SessionId("ann", name)),
                    new IdempotentRequest(name, "")));
            store.moduleData()
                    .storageOf("shop", Settings.of(Map.of()))
                    .of(User.of(name))
                    .put(name, Json.createValue(name));
        }

        assertThat(ALIKE).allSatisfy(name -> {
            assertThat(store.users().named(name)).containsExactly(new UserStore.Person(name, name, ""));
            assertThat(store.runs().list(RunFilter.ALL.ofUser(name), ALL).items())
                    .extracting(Run::userId)
                    .containsExactly(name);
            assertThat(store.sessions().unended(new SessionId("ann", name)))
                    .containsExactly("ann" + ALIKE.indexOf(name));
            assertThat(store.sessions().list(name, SessionFilter.ALL, ALL).items())
                    .extracting(SessionSummary::user)
                    .containsExactly(name);
            assertThat(store.moduleData().ofUser(name).getJsonObject("shop"))
                    .containsOnly(Map.entry(name, Json.createValue(name)));
        });
    }

    @Test
    void aWaitIsListedForItsOwnRoleAloneWhateverThatHolds() {
        List<String> roles = Stream.concat(
                        ALIKE.stream(),
                        Stream.of("nul \0", "nul ", "a\nb", "a", "b", "\ud83d", "?", "%", "\1" + "0000", "\0"))
                .toList();
        roles.forEach(role -> stored(Commits.of(
                stored(Commits.begun("r" + roles.indexOf(role), SESSION, 0)),
                Commits.approvalBy(role, Optional.empty()))));

        assertThat(roles)
                .allSatisfy(role -> assertThat(store.waits()
                                .answerableBy(User.of("bob", role), ALL)
                                .items())
                        .extracting(listed -> listed.open().runId())
                        .containsExactly("r" + roles.indexOf(role)));
        assertThat(store.health().problem()).isEmpty();
    }

    @Test
    void somebodyWhoSignsInOnSeveralNodesAtOnceGetsOneId() {
        assertThat(race(6, (node, n) -> node.users().idOf(new UserStore.Identity("issuer", "s1", "", "kim", "kim"))))
                .containsOnly("kim");
        assertThat(race(
                        6,
                        (node, n) ->
                                node.users().idOf(new UserStore.Identity("issuer", "other" + n, "", "lee", "lee"))))
                .doesNotHaveDuplicates();
    }
}
