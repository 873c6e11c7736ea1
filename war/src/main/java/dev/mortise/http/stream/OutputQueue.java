package dev.mortise.http.stream;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The bytes that wait for one client, in chunks, each counted against the budget until it is taken. */
final class OutputQueue {
    private static final int CHUNK_BYTES = 16 << 10;

    private final OutputBudget budget;
    private final OutputBudget.Holder holder;
    private final Queue<byte[]> chunks = new ArrayDeque<>();
    private long bytes;
    private boolean ended;

    OutputQueue(OutputBudget budget, OutputBudget.Holder holder) {
        this.budget = budget;
        this.holder = holder;
    }

    /** Does nothing once the queue has ended. */
    synchronized void add(byte[] all) {
        if (ended || all.length == 0) {
            return;
        }
        for (int from = 0; from < all.length; from += CHUNK_BYTES) {
            chunks.add(Arrays.copyOfRange(all, from, Math.min(all.length, from + CHUNK_BYTES)));
        }
        bytes += all.length;
        budget.charge(holder, all.length);
    }

    synchronized byte @Nullable [] poll() {
        byte[] chunk = chunks.poll();
        if (chunk != null) {
            bytes -= chunk.length;
            budget.release(holder, chunk.length);
        }
        return chunk;
    }

    synchronized long bytes() {
        return bytes;
    }

    synchronized void end() {
        ended = true;
    }

    /** Ends the queue, and drops what it holds. */
    synchronized void discard() {
        ended = true;
        chunks.clear();
        budget.release(holder, bytes);
        bytes = 0;
    }

    synchronized boolean isExhausted() {
        return ended && chunks.isEmpty();
    }
}
