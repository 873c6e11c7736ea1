package dev.mortise.core.policy.queue;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Learns how fast a provider takes calls. A refusal pauses all calls. They then go on just below the rate that was accepted
 * before it, and that rate grows along a cubic curve, as TCP's does: slowly near the old limit, and ever faster past it.
 *
 * <p>Times are in seconds from any origin. It reads no clock, and is not thread-safe.
 */
final class ProviderPace {
    private static final int REMEMBERED_STARTS = 20_000;
    private static final double SHORTEST_PAUSE = 0.05;

    /** How far a late start may be made up for. */
    private static final double SLACK = 0.02;

    /** How far below the learned rate the curve begins. */
    private static final double MARGIN = 0.04;

    /** A curve that has grown this much says nothing about the provider any more. */
    private static final double OUTGROWN = 20;

    /** Fewer calls than this tell no rate. */
    private static final int FEW = 3;

    /** Fewer refusals among the last ten replies tell no limit, unless they ask for a wait. */
    private static final int MANY_OF_TEN = 5;

    private final double firstPause;
    private final double longestPause;
    private final Deque<Start> starts = new ArrayDeque<>();
    private @Nullable Curve curve;
    private @Nullable Refusal unlearned;
    private double pausedUntil = Double.NEGATIVE_INFINITY;
    private double lastStart = Double.NEGATIVE_INFINITY;
    private double lastCut = Double.NEGATIVE_INFINITY;
    private double lastResumed = Double.NEGATIVE_INFINITY;
    private int pausesInARow;

    /** A bit for each of the latest replies, set for a refusal. */
    private int replies;

    static final class Start {
        private final double time;
        private boolean refused;

        private Start(double time) {
            this.time = time;
        }
    }

    /** @param rise how long it takes to reach its rate */
    private record Curve(double rate, double since, double rise) {
        double at(double time) {
            return rate * (1 + MARGIN * Math.pow(Math.max(0, time - since) / rise - 1, 3));
        }
    }

    private record Refusal(double time, double pause) {}

    /** The pauses are for refusals that ask for none. They double from the first to the longest. */
    ProviderPace(double firstPause, double longestPause) {
        this.firstPause = Math.max(SHORTEST_PAUSE, firstPause);
        this.longestPause = Math.max(SHORTEST_PAUSE, longestPause);
    }

    double pauseLeft(double now) {
        return Math.max(0, pausedUntil - now);
    }

    /** How long until the next call may start, if the rate grows no further. */
    double delay(double now) {
        return now < pausedUntil ? pauseLeft(now) : Math.max(0, lastStart + 1 / rate(now) - now);
    }

    /** Calls a second; infinite until the provider has shown a limit. */
    double rate(double now) {
        if (unlearned != null && now >= pausedUntil) {
            learnFrom(unlearned); // only now have the refusals of the calls that were in flight come back
            unlearned = null;
            lastResumed = pausedUntil;
        }
        return curve == null ? Double.POSITIVE_INFINITY : curve.at(now);
    }

    Start start(double now) {
        lastStart = Math.min(now, Math.max(lastStart + 1 / rate(now), now - SLACK));
        if (starts.size() == REMEMBERED_STARTS) {
            starts.removeFirst();
        }
        starts.addLast(new Start(now));
        return starts.getLast();
    }

    void accepted(Start start) {
        replies <<= 1;
        pausesInARow = start.time >= lastCut ? 0 : pausesInARow;
    }

    /**
     * @param asked how long the provider asked to be left alone, or 0
     * @return how long this call should wait by itself, because nothing shows that the others would be refused too
     */
    double refused(Start start, double now, double asked) {
        start.refused = true;
        replies = (replies << 1) | 1;
        if (asked == 0 && Integer.bitCount(replies & 0x3FF) < MANY_OF_TEN) {
            return firstPause;
        }
        double pause = asked;
        if (start.time >= lastCut && unlearned == null) {
            pause = asked > 0 ? asked : Math.min(longestPause, Math.scalb(firstPause, pausesInARow++));
            unlearned = new Refusal(now, pause);
            lastCut = now;
        }
        pausedUntil = Math.max(pausedUntil, now + pause);
        return 0;
    }

    /** The provider says that little is left of its limit, which refills at this rate. */
    void nearlyUsedUp(double refill, double now) {
        if (refill < rate(now)) {
            curve = new Curve(refill, now, Math.max(12, 12 / refill));
        }
    }

    private void learnFrom(Refusal refusal) {
        double window = Math.max(1, refusal.pause());
        long lately = acceptedSince(refusal.time() - window);
        double measured = lately / window;
        if (curve == null || curve.at(refusal.time()) > OUTGROWN * curve.rate()) {
            curve = lately < FEW ? new Curve(1, pausedUntil, 0.25) : tentative(measured, refusal);
            return;
        }
        long sinceResumed = acceptedSince(lastResumed);
        if (sinceResumed == 0) {
            curve = new Curve(curve.rate(), pausedUntil, curve.rise());
            return;
        }
        double refusedAt = curve.at(refusal.time());
        double accepted = Math.max(measured, sinceResumed / (pausedUntil - lastResumed));
        // Refusals may have nothing to do with the rate, so those that come below it cannot drive it toward zero.
        double least = refusedAt > curve.rate() ? 0 : 1 / window;
        double rate = Math.min(Math.max(refusedAt, curve.rate()), Math.max(accepted, least));
        Curve next = tentative(rate, refusal);
        boolean confirmed = refusedAt > curve.rate() && rate > 0.7 * refusedAt;
        curve = confirmed ? new Curve(rate, pausedUntil, 6 * next.rise()) : next;
    }

    private Curve tentative(double rate, Refusal refusal) {
        return new Curve(rate, pausedUntil, 3 * Math.max(Math.min(refusal.pause(), 2), 1 / rate));
    }

    private long acceptedSince(double time) {
        return starts.stream()
                .filter(start -> start.time >= time && !start.refused)
                .count();
    }
}
