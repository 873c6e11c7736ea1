package dev.mortise.core.policy;

import static dev.mortise.core.rig.Script.call;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.api.Failure;
import dev.mortise.api.Settings;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CallGuardTest {
    static CallGuard guard(Map<String, String> policy) {
        return new Guards(Settings.of(Map.of()), (event, attributes) -> {}, time -> false)
                .of(GuardTarget.tool("find", policy, true));
    }

    final CallGuard guard = guard(Map.of("retry.delay", "PT0S", "circuit-breaker.delay", "PT1H"));

    String call(String user, boolean fails) {
        try {
            return guard.call(
                    user,
                    String.class,
                    () -> {
                        if (fails) {
                            throw new CalleeException(new NoSuchElementException());
                        }
                        return "found";
                    },
                    retried -> {});
        } catch (Failure failure) {
            return failure.code();
        }
    }

    @Test
    void oneUsersFailuresOpenTheBreakerForThatUserAlone() {
        call("bob", true);
        IntStream.range(0, 25).forEach(n -> call("ann", true));

        assertThat(call("ann", false)).isEqualTo(Failure.CIRCUIT_OPEN);
        assertThat(call("bob", false)).isEqualTo("found");
        assertThat(guard.status().circuit()).isEqualTo(new GuardStatus.Circuit("open", 1));
    }

    @Test
    void failuresForManyUsersOpenItForAll() {
        IntStream.range(0, 10).forEach(n -> call("user" + n, true));

        assertThat(call("newcomer", false)).isEqualTo(Failure.CIRCUIT_OPEN);
        assertThat(guard.status().circuit()).isEqualTo(new GuardStatus.Circuit("open", 0));
    }

    /** The timer and the interrupted thread race, so it takes many timeouts to see both orders. */
    @Test
    void everyTryAfterATimeoutIsMadeAndReportedOnTheCallersThread() {
        CallGuard hasty = guard(Map.of(
                "timeout",
                "PT0.001S",
                "retry.delay",
                "PT0S",
                "retry.max-retries",
                "500",
                "circuit-breaker.enabled",
                "false"));
        List<Thread> threads = new CopyOnWriteArrayList<>();

        assertThatThrownBy(() -> hasty.call(
                        "ann",
                        String.class,
                        () -> {
                            threads.add(Thread.currentThread());
                            new CountDownLatch(1).await();
                            return "never";
                        },
                        retried -> threads.add(Thread.currentThread())))
                .hasMessageContaining("did not answer");

        assertThat(threads).hasSize(501 + 500).containsOnly(Thread.currentThread());
    }
}
