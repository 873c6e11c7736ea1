package dev.mortise.core.store;

import static dev.mortise.core.rig.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.mortise.core.json.Jsons;
import dev.mortise.core.rig.TestDatabase;
import dev.mortise.core.rig.TestStore;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ClusterContractTest extends StoreContract {
    static final Instant NOW = Instant.ofEpochSecond(1_000);
    static final Instant LATER = NOW.plusSeconds(5);

    @Test
    void dueWorkGoesToOneClaimantAndComesBackUntilItsLatestVersionIsDone() {
        store.dueWork()
                .add(IntStream.range(0, 30)
                        .mapToObj(n -> new DueWork.Item("kind", "id" + n, 1, n < 20 ? NOW : LATER.plusSeconds(1)))
                        .toList());
        store.dueWork()
                .add(List.of(new DueWork.Item("kind", "id0", 2, LATER), new DueWork.Item("other", "id1", 1, NOW)));

        List<String> claimed = new ArrayList<>();
        race(4, (node, n) -> node.dueWork().claim("kind", NOW, LATER, 8)).forEach(claimed::addAll);
        claimed.addAll(store.dueWork().claim("kind", NOW, LATER, 99));
        assertThat(claimed).hasSize(20).doesNotHaveDuplicates();

        claimed.forEach(id -> store.dueWork().done("kind", id, 1));
        assertThat(store.dueWork().claim("kind", LATER, LATER.plusSeconds(5), 99))
                .containsExactly("id0");
        assertThat(List.of(store.dueWork().count("kind"), store.dueWork().count("other")))
                .containsExactly(11, 1);
    }

    @Test
    void anExpiredWaitGoesToOneClaimantAndComesBackIfItIsNotClosed() {
        stored(Commits.of(stored(Commits.begun("r", SESSION, 0)), Commits.approvalBy("boss", Optional.of(NOW))));
        assertThat(store.waits().claimExpired(NOW.minusSeconds(1), LATER, 9)).isEmpty();

        assertThat(race(4, (node, n) -> node.waits().claimExpired(NOW, LATER, 9)))
                .flatMap(ids -> ids)
                .containsExactly("r");

        assertThat(store.waits().nextExpiry()).contains(LATER);
        assertThat(store.waits().claimExpired(LATER, LATER.plusSeconds(5), 9)).containsExactly("r");
    }

    @Test
    void aLeaseHoldsUntilItLapsesOrIsReleased() {
        store.leases().hold(List.of("renewed", "lapsed", "released"), NOW);
        store.leases().hold(List.of("renewed", "released"), LATER);
        store.leases().release(List.of("released"));
        store.leases().deleteLapsedBefore(LATER);

        assertThat(Stream.of("renewed", "lapsed", "released").map(store.leases()::heldUntil))
                .containsExactly(Optional.of(LATER), Optional.empty(), Optional.empty());
    }

    @Test
    void aNodesNoticesReachTheOthersInOrderAndLeaveNothingBehind() {
        List<Long> heard = new CopyOnWriteArrayList<>();
        List<Long> echoed = new CopyOnWriteArrayList<>();
        LongConsumer send = seq -> store.changes()
                .send(new ChangeFeed.Notice(
                        "text",
                        "r",
                        seq,
                        Jsons.object().add("text", "nul \0 😀").build()));
        try (Store other = otherNode()) {
            store.changes().start(task -> new Thread(task).start(), notice -> echoed.add(notice.seq()));
            other.changes()
                    .start(
                            task -> new Thread(task).start(),
                            notice ->
                                    heard.add(notice.data().getString("text").equals("nul \0 😀") ? notice.seq() : -1));
            eventually(() -> {
                send.accept(0);
                return !heard.isEmpty();
            });

            LongStream.rangeClosed(1, 600).forEach(send);

            eventually(() -> heard.contains(600L));
            assertThat(heard)
                    .filteredOn(seq -> seq != 0)
                    .isEqualTo(LongStream.rangeClosed(1, 600).boxed().toList());
            assertThat(echoed).isEmpty();
            eventually(() -> !TestStore.databaseOf(store).read(sql -> sql.exists("SELECT 1 FROM mortise_notices")));
        }
    }

    @Test
    void aStoreIsForOneServerOrForNodesButNeverForBoth() {
        assumeFalse(database == TestDatabase.SQLITE, "Only tests share a SQLite file");
        assertThatThrownBy(source.again(false)::open).hasMessageContaining("Another server");
        store.close();

        store = source.again(false).open();

        assertThatThrownBy(this::otherNode).hasMessageContaining("Another server");
    }

    @Test
    void aServerWhoseConnectionBreaksWhileItIsIdleTakesItsLockAgain() {
        assumeFalse(database == TestDatabase.SQLITE, "SQLite's lock is not a connection's");
        store.close();
        TestStore alone = source.again(false);
        store = alone.open();
        boolean postgres = database == TestDatabase.POSTGRES;
        long id = TestStore.databaseOf(store)
                .write(sql -> sql.number(postgres ? "SELECT pg_backend_pid()" : "SELECT CONNECTION_ID()"));
        int commits = alone.commits();

        TestStore.databaseOf(store).read(sql -> {
            sql.execute(postgres ? "SELECT pg_terminate_backend(" + id + ")" : "KILL " + id);
            return true;
        });
        eventually(() -> !store.health().check() && alone.commits() > commits);

        assertThatThrownBy(this::otherNode).hasMessageContaining("Another server");
    }
}
