package dev.mortise.http.stream;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Bounds the bytes that all responses together hold for their clients, by cutting off those who have not read for longest. */
final class OutputBudget {
    private static final Logger LOG = Logger.getLogger(OutputBudget.class.getName());

    private final long limit;

    /** The holder that has gone longest without sending anything comes first. */
    private final Map<Holder, Long> held = new LinkedHashMap<>();

    private long total;

    interface Holder {
        /** Releases all its bytes, and takes no more. */
        void cutOff();
    }

    OutputBudget(long limit) {
        this.limit = limit;
    }

    synchronized void charge(Holder holder, long bytes) {
        held.merge(holder, bytes, Long::sum);
        total += bytes;
    }

    synchronized void release(Holder holder, long bytes) {
        Long before = held.remove(holder);
        if (before != null && before > bytes) {
            held.put(holder, before - bytes);
        }
        total -= bytes;
    }

    /** Call it with no lock held. The last holder is spared, so that one large event can always be sent. */
    void enforce() {
        for (Holder slowest = slowestIfOverLimit(); slowest != null; slowest = slowestIfOverLimit()) {
            LOG.info(() -> "Closing the response to the client that has not read for longest, since more than "
                    + (limit >> 20) + " MiB wait to be sent to all clients.");
            slowest.cutOff();
        }
    }

    private synchronized @Nullable Holder slowestIfOverLimit() {
        return total > limit && held.size() > 1 ? held.keySet().iterator().next() : null;
    }
}
