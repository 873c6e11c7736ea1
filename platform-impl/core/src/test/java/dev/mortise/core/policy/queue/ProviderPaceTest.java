package dev.mortise.core.policy.queue;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Bursts against models of providers, on a simulated clock. */
class ProviderPaceTest {
    static final double TICK = 0.002;
    static final double ACCEPTED = -1;

    record Reply(double time, ProviderPace.Start start, double asked) {}

    record Result(double seconds, int calls) {}

    /** Each provider answers a time with {@link #ACCEPTED}, or with the wait that it asks for. */
    static DoubleUnaryOperator fixedWindow(int limit, double length, DoubleUnaryOperator asked) {
        Map<Long, Integer> calls = new HashMap<>();
        return time -> calls.merge((long) ((time + 0.3) / length), 1, Integer::sum) <= limit
                ? ACCEPTED
                : asked.applyAsDouble(length - (time + 0.3) % length);
    }

    static DoubleUnaryOperator slidingWindow(int limit, double length) {
        var window = new RollingWindow(limit, Duration.ofMillis((long) (length * 1000)));
        return time -> {
            long delay = window.delay((long) (time * 1e9));
            if (delay > 0) {
                return Math.ceil(delay / 1e9);
            }
            window.started((long) (time * 1e9));
            return ACCEPTED;
        };
    }

    static DoubleUnaryOperator bucket(double rate, int size, DoubleUnaryOperator asked) {
        double[] emptyAt = {-size / rate};
        return time -> {
            double next = Math.max(emptyAt[0], time - size / rate) + 1 / rate;
            if (next > time) {
                return asked.applyAsDouble(next - time);
            }
            emptyAt[0] = next;
            return ACCEPTED;
        };
    }

    static Stream<Arguments> providers() {
        return Stream.of(
                Arguments.of("20 in each second", fixedWindow(20, 1, left -> 1), 500, 24),
                Arguments.of("5 in each second", fixedWindow(5, 1, left -> 1), 300, 59),
                Arguments.of("100 in each second", fixedWindow(100, 1, left -> 1), 3_000, 29),
                Arguments.of("20 in each second, asking for no wait", fixedWindow(20, 1, left -> 0), 1_000, 49),
                Arguments.of("600 in each minute", fixedWindow(600, 60, Math::ceil), 6_000, 540),
                Arguments.of("20 in any second", slidingWindow(20, 1), 500, 24),
                Arguments.of("60 in any minute", slidingWindow(60, 60), 600, 540),
                Arguments.of("a bucket, asking for seconds", bucket(10, 100, Math::ceil), 1_000, 90),
                Arguments.of("a bucket, asking for milliseconds", bucket(10, 100, left -> left), 1_000, 90),
                Arguments.of("a small bucket", bucket(20, 5, Math::ceil), 1_000, 50),
                Arguments.of("a bucket, asking for no wait", bucket(10, 20, left -> 0), 1_000, 98),
                Arguments.of("three a minute", bucket(0.05, 3, Math::ceil), 100, 1_940));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("providers")
    void aBurstEndsSoonWithFewWastedCalls(String name, DoubleUnaryOperator provider, int runs, double least) {
        Result result = burst(runs, provider);

        assertThat(result.seconds()).isLessThan(1.25 * least);
        assertThat(result.calls()).isLessThan((int) (1.2 * runs));
    }

    @Test
    void strayRefusalsDoNotThrottleTheRest() {
        var random = new Random(1);

        assertThat(burst(3_000, time -> random.nextInt(50) == 0 ? 0 : ACCEPTED).seconds())
                .isLessThan(30);
    }

    @Test
    void fullSpeedReturnsSoonAfterATimeOfRefusingEverything() {
        Result result = burst(2_000, time -> time < 30 ? 5 : ACCEPTED);

        assertThat(result.seconds()).isLessThan(45);
        assertThat(result.calls()).isLessThan(2_050);
    }

    @Test
    void aLimitThatTheHeadersAnnounceSlowsCallsBeforeAnyIsRefused() {
        var pace = new ProviderPace(0.5, 60);

        pace.nearlyUsedUp(10, 0);
        pace.start(0);

        assertThat(pace.delay(0)).isBetween(0.08, 0.11);
    }

    /** The runs arrive at 200 a second, and a reply takes 30 ms. */
    static Result burst(int runs, DoubleUnaryOperator provider) {
        var pace = new ProviderPace(0.5, 60);
        Queue<Reply> replies = new ArrayDeque<>();
        Queue<Double> ready = new PriorityQueue<>(
                IntStream.range(0, runs).mapToObj(n -> n / 200.0).toList());
        int calls = 0;
        double now = 0;
        for (; !ready.isEmpty() || !replies.isEmpty(); now += TICK) {
            if (now > 5_000) {
                throw new AssertionError(ready.size() + " calls never got through");
            }
            while (!replies.isEmpty() && replies.element().time() <= now) {
                Reply reply = replies.remove();
                if (reply.asked() == ACCEPTED) {
                    pace.accepted(reply.start());
                } else {
                    ready.add(now + pace.refused(reply.start(), now, reply.asked()));
                }
            }
            for (; !ready.isEmpty() && ready.element() <= now && pace.delay(now) == 0; calls++) {
                ready.remove();
                replies.add(new Reply(now + 0.03, pace.start(now), provider.applyAsDouble(now)));
            }
        }
        return new Result(now, calls);
    }
}
