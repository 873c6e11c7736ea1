package dev.mortise.core.store;

import static dev.mortise.core.rig.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.Failure;
import dev.mortise.core.rig.TestStore;
import dev.mortise.core.store.jdbc.sql.Database;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FailureContractTest extends StoreContract {
    Database sqlOf() {
        return TestStore.databaseOf(store);
    }

    @Test
    void aStatementThatFailsIsNoOutage() {
        assertThat(outcomeOf(() -> sqlOf().read(sql -> sql.exists("SELECT nonsense FROM mortise_runs"))))
                .isEqualTo(Failure.UNAVAILABLE);
        assertThat(outcomeOf(() -> sqlOf().change(
                                sql -> sql.update("INSERT INTO mortise_leases (id, held_until) VALUES ('a', NULL)"))))
                .isEqualTo(Failure.UNAVAILABLE);
        for (String awkward : List.of(
                "nul \0",
                new Random(1)
                        .ints(9_000, 0x4E00, 0x9FFF)
                        .mapToObj(Character::toString)
                        .collect(Collectors.joining()))) {
            assertThat(outcomeOf(
                            () -> store.users().idOf(new UserStore.Identity(awkward, "subject", "", "name", "name"))))
                    .isIn("done", Failure.INVALID);
        }

        assertThat(store.health().problem()).isEmpty();
        assertThat(store.health().check()).isFalse();
        assertThat(store.health().problem()).isEmpty();
    }

    @Test
    void aStoreInWhichEveryStatementFailsIsDownUntilItWorksAgain() {
        sqlOf().change(sql -> sql.execute("ALTER TABLE mortise_server RENAME TO away"));
        assertThat(outcomeOf(store.server()::scheduler)).isEqualTo(Failure.UNAVAILABLE);

        assertThat(outcomeOf(store.health()::check)).isEqualTo(Failure.UNAVAILABLE);
        assertThat(store.health().problem()).isPresent();

        sqlOf().change(sql -> sql.execute("ALTER TABLE away RENAME TO mortise_server"));
        assertThat(store.health().check()).isTrue();
        assertThat(store.health().problem()).isEmpty();
    }

    @Test
    void aRefusalUndoesItsOwnWorkAndNoneOfItsNeighbours() throws InterruptedException {
        stored(Commits.queued("busy", SESSION));
        var writerIsHeld = new CompletableFuture<Boolean>();
        var release = new CompletableFuture<Boolean>();
        var runsOfNeighbour = new AtomicInteger();
        List<String> outcomes = new CopyOnWriteArrayList<>();
        Function<Runnable, Thread> queue = change -> {
            var thread = new Thread(() -> outcomes.add(outcomeOf(change)));
            thread.start();
            eventually(() -> writerIsHeld.isDone() && thread.getState() == Thread.State.WAITING);
            return thread;
        };
        List<Thread> writers = Stream.<Runnable>of(
                        () -> sqlOf().write(sql -> writerIsHeld.complete(true) && release.join()),
                        () -> sqlOf().write(sql -> runsOfNeighbour.addAndGet(
                                sql.update("INSERT INTO mortise_leases VALUES ('neighbour', 1)"))),
                        () -> stored(Commits.with(
                                Commits.queued("refused", SESSION), null, new CommitCondition.SessionIsIdle(SESSION))),
                        () -> store.eraser().eraseSession(SESSION, Commits.ERASURE),
                        () -> stored(Commits.queued("accepted", SESSION)))
                .map(queue)
                .toList();
        int before = source.commits();

        release.complete(true);
        for (Thread writer : writers) {
            writer.join();
        }

        assertThat(outcomes).containsExactlyInAnyOrder("done", "done", "done", Failure.CONFLICT, Failure.CONFLICT);
        assertThat(runsOfNeighbour).hasValue(1);
        assertThat(source.commits() - before).isEqualTo(1);
        assertThat(store.sessions().unended(SESSION)).containsExactly("busy", "accepted");
        assertThat(store.journal().entries("refused", 0, 9)).isEmpty();
    }
}
