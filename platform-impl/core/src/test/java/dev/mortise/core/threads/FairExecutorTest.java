package dev.mortise.core.threads;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FairExecutorTest {
    static final int MIB = 1 << 20;

    final Queue<Runnable> running = new ArrayDeque<>();
    final List<String> ran = new ArrayList<>();

    FairExecutor executor(int width) {
        return new FairExecutor(running::add, width, 10 * MIB);
    }

    /** The run's first letter is its user. */
    static Demand demand(String runId, int mebibytes) {
        return new Demand(runId.substring(0, 1), runId, (long) mebibytes * MIB, false);
    }

    void submit(FairExecutor executor, int mebibytes, String... runIds) {
        Stream.of(runIds).forEach(id -> executor.submit(demand(id, mebibytes), () -> ran.add(id)));
    }

    void finishAll() {
        while (!running.isEmpty()) {
            running.remove().run();
        }
    }

    @Test
    void usersTakeTurnsAndRunsUnderWayComeBeforeTheirUsersNewOnes() {
        FairExecutor executor = executor(1);
        submit(executor, 0, "a1");
        executor.defer(demand("a-new", 0), () -> ran.add("a-new"));
        submit(executor, 0, "a2", "a3", "b1", "b2");
        assertThat(List.of(executor.backlog(), executor.backlogOf("a"))).containsExactly(5, 3);

        finishAll();

        assertThat(ran).containsExactly("a1", "a2", "b1", "a3", "b2", "a-new");
    }

    @Test
    void aFloodLeavesATenthOfTheRoomToOthers() {
        FairExecutor executor = executor(20);

        IntStream.range(0, 100).forEach(n -> submit(executor, 0, "a" + n));

        assertThat(running).hasSize(18);
        assertThat(executor.hasRoom(demand("a", 0))).isFalse();
        assertThat(executor.hasRoom(demand("b", 0))).isTrue();
    }

    @Test
    void largeRunsShareTheHeapWhileSmallOnesPass() {
        FairExecutor executor = executor(100);

        submit(executor, 6, "a", "a", "b");
        submit(executor, 1, "c");
        submit(executor, 0, "d");
        submit(executor, 50, "e");

        assertThat(running).hasSize(3);
        finishAll();
        assertThat(ran).containsExactly("a", "a", "d", "b", "c", "e");
    }

    @Test
    void noMoreRunThanTheProcessorsAllow() {
        FairExecutor executor = executor(100);
        executor.allow(2);
        submit(executor, 0, "a1", "a2", "a3", "a4");
        assertThat(running).hasSize(2);

        executor.allow(3);

        assertThat(running).hasSize(3);
    }
}
