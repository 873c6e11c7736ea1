package dev.mortise.http.limits;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.http.limits.FairSemaphore.Permit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FairSemaphoreTest {
    private final FairSemaphore semaphore = new FairSemaphore(64);

    private long takeAll(String user) {
        return Stream.generate(() -> semaphore.tryAcquire(user, 1))
                .takeWhile(permit -> permit.isPresent())
                .count();
    }

    @Test
    void eachUserLeavesAQuarterToTheNext() {
        assertThat(Stream.of("ann", "bob", "cy", "di", "ed").map(this::takeAll)).containsExactly(48L, 12L, 3L, 1L, 0L);
    }

    @Test
    void aUserWhoHoldsNothingMayTakeAllThatIsFree() {
        takeAll("ann");

        assertThat(semaphore.tryAcquire("bob", 17)).isEmpty();
        assertThat(semaphore.tryAcquire("bob", 16)).isPresent();
    }

    @Test
    void moreThanTheCapacityGoesThroughAlone() {
        Permit huge = semaphore.tryAcquire("ann", 100).orElseThrow();
        var next = semaphore.acquire("bob", 1);
        assertThat(next).isNotDone();

        huge.close();
        huge.close();

        assertThat(next).isDone();
        assertThat(takeAll("bob")).isEqualTo(47);
    }

    @Test
    void aTurnThatIsGivenUpHoldsNothingAndLetsTheNextOneIn() {
        assertThat(semaphore.tryAcquire("ann", 40)).isPresent();
        var large = semaphore.acquire("ann", 40);
        var small = semaphore.acquire("ann", 1);
        assertThat(small).isNotDone();

        large.cancel(false);

        assertThat(small).isDone();
        assertThat(takeAll("ann")).isEqualTo(7);
    }

    @Test
    void usersTakeTurnsForAnExecutor() {
        Queue<Runnable> threads = new ArrayDeque<>();
        var executor = new FairExecutor(1, threads::add);
        List<String> order = new ArrayList<>();
        for (String user : List.of("ann", "ann", "ann", "ann", "bob", "bob")) {
            executor.execute(user, () -> order.add(user));
        }

        while (!threads.isEmpty()) {
            assertThat(threads).hasSize(1);
            threads.remove().run();
        }

        assertThat(order).containsExactly("ann", "ann", "bob", "ann", "bob", "ann");
    }
}
