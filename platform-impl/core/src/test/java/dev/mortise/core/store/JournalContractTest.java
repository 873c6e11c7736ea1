package dev.mortise.core.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.Failure;
import dev.mortise.api.Message;
import dev.mortise.api.User;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.machine.fact.Ending;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.rig.TestStore;
import dev.mortise.core.service.data.RunFilter;
import dev.mortise.core.service.data.SessionFilter;
import dev.mortise.core.store.jdbc.erasure.Table;
import jakarta.json.JsonValue;
import java.sql.Connection;
import java.sql.ResultSet;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JournalContractTest extends StoreContract {
    @Test
    void ofCommitsOnOneStateOneIsMadeAndRepeatingItChangesNothing() {
        RunState begun = stored(Commits.begun("r", SESSION, 0));
        List<Commit> rivals = IntStream.range(0, 6)
                .mapToObj(n -> Commits.of(begun, Commits.heard("nul \0 😀 " + n), Commits.failed()))
                .toList();

        List<String> outcomes =
                race(6, (node, n) -> outcomeOf(() -> node.journal().append(rivals.get(n))));

        assertThat(outcomes).containsOnly("done", "StaleCommit").containsOnlyOnce("done");
        Commit winner = rivals.get(outcomes.indexOf("done"));
        store.journal().append(winner);
        assertThat(rivals).filteredOn(store.journal()::contains).containsExactly(winner);
        assertThat(store.journal().entries("r", 2, 9)).isEqualTo(winner.entries());
        assertThat(store.sessions().messages(SESSION, ALL).items())
                .extracting(Message::text)
                .containsExactly("nul \0 😀 " + outcomes.indexOf("done"));
        assertThat(store.journal().versions(Set.of("r", "none"))).isEqualTo(Map.of("r", 3L));
    }

    @Test
    void ofRunsThatNeedAnIdleSessionOrShareAKeyOneIsStoredAndTheOthersLeaveNothing() {
        var key = new IdempotentRequest("key", "digest");

        assertThat(race(
                        6,
                        (node, n) -> outcomeOf(() -> node.journal()
                                .append(Commits.with(
                                        Commits.queued("a" + n, SESSION),
                                        null,
                                        new CommitCondition.SessionIsIdle(SESSION))))))
                .containsOnly("done", Failure.CONFLICT)
                .containsOnlyOnce("done");
        assertThat(race(
                        6,
                        (node, n) -> outcomeOf(() -> node.journal()
                                .append(Commits.with(Commits.queued("b" + n, new SessionId("ann", "s" + n)), key)))))
                .containsOnly("done", Failure.KEY_REUSED)
                .containsOnlyOnce("done");

        assertThat(store.runs().count(RunFilter.ALL)).isEqualTo(2);
        assertThat(store.sessions().list(null, SessionFilter.ALL, ALL).items()).hasSize(2);
        assertThat(TestStore.databaseOf(store).<Long>read(sql -> sql.number("SELECT count(*) FROM mortise_journal")))
                .isEqualTo(2);
        assertThat(store.health().problem()).isEmpty();
    }

    @Test
    void aSignalIsUsedOnceAndStoredOnceUnderItsKey() {
        var request = Optional.of(new IdempotentRequest("key", "digest"));
        List<Long> ordinals = race(
                4,
                (node, n) ->
                        node.signals().add("paid", User.of("ann"), JsonValue.TRUE, Instant.EPOCH, request, 1 << 20));
        assertThat(ordinals).containsOnly(ordinals.get(0));
        assertThat(store.signals().unused("paid")).hasSize(1);
        assertThat(store.signals().unused("Paid")).isEmpty();

        var unused = new CommitCondition.SignalIsUnused(ordinals.get(0));
        assertThat(race(
                        4,
                        (node, n) -> outcomeOf(() ->
                                node.journal().append(Commits.with(Commits.queued("r" + n, SESSION), null, unused)))))
                .containsOnly("done", Failure.CONFLICT)
                .containsOnlyOnce("done");
        assertThat(store.signals().unused("paid")).isEmpty();
    }

    @Test
    void aCommitThatWasHeldBackDoesNotBringAnErasedRunBack() {
        RunState running = stored(Commits.begun("r", SESSION, 0));
        Commit unsaved = Commits.of(running, Commits.heard("I have gout."), Commits.failed());
        stored(Commits.of(running, new Fact.RunEnded(Ending.cancelled("ann"))));

        store.eraser().eraseSession(SESSION, Commits.ERASURE);

        assertThat(outcomeOf(() -> stored(unsaved))).isEqualTo("StaleCommit");
        assertThat(store.journal().entries("r", 0, 9)).isEmpty();
        assertThat(store.sessions().between(SESSION, 0, 9).messages()).isEmpty();
    }

    @Test
    void aSessionsVersionChangesWithEachErasureAndItsQueueShowsWhoIsNext() {
        RunState first = stored(Commits.begun("r0", SESSION, 0));
        stored(Commits.queued("r1", SESSION));
        assertThat(store.sessions().stalled()).isEmpty();
        assertThat(store.sessions().nextQueued(SESSION)).isEmpty();
        stored(Commits.of(first, Commits.failed()));
        assertThat(store.sessions().stalled()).containsExactly(SESSION);
        assertThat(store.sessions().nextQueued(SESSION)).contains("r1");
        Optional<String> before = store.sessions().version(SESSION);

        store.eraser().eraseRun("r0", SESSION, Commits.ERASURE);

        assertThat(store.sessions().version(SESSION)).isPresent().isNotEqualTo(before);
        assertThat(outcomeOf(() -> store.eraser().eraseSession(SESSION, Commits.ERASURE)))
                .isEqualTo(Failure.CONFLICT);
        assertThat(store.runs().pinned()).isEqualTo(Map.of("shop@1", 1L));
    }

    @Test
    void everyTableOfTheSchemaSaysWhenItIsErased() {
        List<String> tables = TestStore.databaseOf(store).read(sql -> {
            List<String> names = new ArrayList<>();
            Connection connection = sql.connection();
            try (ResultSet rows = connection
                    .getMetaData()
                    .getTables(connection.getCatalog(), connection.getSchema(), "mortise%", new String[] {"TABLE"})) {
                while (rows.next()) {
                    names.add(rows.getString("TABLE_NAME"));
                }
            }
            return names;
        });

        assertThat(tables)
                .filteredOn(name -> !name.equals("mortise_schema"))
                .hasSameElementsAs(Table.ALL.stream().map(Table::name).toList());
    }
}
