package dev.mortise.core.policy;

import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** What became of a guard's latest calls. It is kept in memory, for an operator's glance; metrics are for the rest. */
final class RecentCalls {
    private static final int CALLS = 100;
    private static final int FAILURES = 5;

    private final Deque<GuardStatus.Call> calls = new ArrayDeque<>();
    private final Deque<GuardStatus.Failed> failures = new ArrayDeque<>();

    synchronized void ended(GuardStatus.Call call) {
        keep(calls, call, CALLS);
    }

    synchronized void failed(FailedTry failedTry) {
        keep(failures, new GuardStatus.Failed(Instant.now(), failedTry), FAILURES);
    }

    synchronized GuardStatus.Recent snapshot() {
        return new GuardStatus.Recent(List.copyOf(calls), List.copyOf(failures));
    }

    private static <T> void keep(Deque<T> latest, T item, int most) {
        if (latest.size() == most) {
            latest.removeFirst();
        }
        latest.addLast(item);
    }
}
