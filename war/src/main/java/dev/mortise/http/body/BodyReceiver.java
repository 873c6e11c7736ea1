package dev.mortise.http.body;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.mortise.http.limits.FairExecutor;
import dev.mortise.http.limits.FairSemaphore;
import dev.mortise.http.problem.HttpProblem;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeoutException;

/**
 * Reads one body, and no further than there is room for. It holds no thread while it waits for room, and one of a bounded pool while
 * it waits for the client. With a {@code ReadListener}, Liberty now and then loses a request that pauses or is refused halfway.
 */
final class BodyReceiver {
    private static final int WAIT_FOR_ROOM_SECONDS = 5;
    private static final int ARRIVAL_SECONDS = 300;
    private static final int READ_BYTES = 16 << 10;

    /** Bodies that have arrived are handled in that order, or smaller ones could keep a large one waiting for ever. */
    private static final String EVERYONE = "";

    private final InputStream in;
    private final BodyLimits limits;
    private final FairExecutor readers;
    private final String user;
    private final RequestBody body;
    private final long startedNanos = System.nanoTime();

    BodyReceiver(InputStream in, BodyLimits limits, FairExecutor readers, String user, RequestBody body) {
        this.in = in;
        this.limits = limits;
        this.readers = readers;
        this.user = user;
        this.body = body;
    }

    /**
     * Completes when a route may take the body or its refusal.
     *
     * @param declaredLength from {@code Content-Length}, or -1
     */
    CompletableFuture<?> receive(long declaredLength) {
        // One byte more than is allowed shows that a body is too large.
        int most = declaredLength < 0 ? limits.maxBytes() + 1 : (int) declaredLength;
        CompletableFuture<Boolean> beginning = declaredLength > BodyLimits.SMALL_BYTES
                ? completedFuture(false)
                : read(limits.small(), Math.min(most, BodyLimits.SMALL_BYTES));
        return beginning
                .thenCompose(
                        ended -> ended || body.length() == most ? completedFuture(true) : read(limits.large(), most))
                .thenCompose(ended -> turnToBeHandled())
                .exceptionally(thrown -> {
                    body.refuse(
                            thrown.getCause() instanceof TimeoutException
                                    ? HttpProblem.overloaded(
                                            "Too many request bodies are in flight. Send fewer at once.")
                                    : HttpProblem.from(thrown));
                    return null;
                });
    }

    static HttpProblem cutShort() {
        return HttpProblem.invalid("The body did not arrive whole.");
    }

    private CompletableFuture<Void> turnToBeHandled() {
        if (body.length() > limits.maxBytes()) {
            throw limits.tooLarge();
        }
        return body.length() > BodyLimits.SMALL_BYTES
                ? limits.handled().acquire(EVERYONE, body.length()).thenAccept(body::hold)
                : completedFuture(null);
    }

    /** Gives true if the body has ended before this length. */
    private CompletableFuture<Boolean> read(FairSemaphore room, int length) {
        return room.acquire(user, length)
                .orTimeout(WAIT_FOR_ROOM_SECONDS, SECONDS)
                .thenCompose(permit -> {
                    body.hold(permit);
                    return readers.supply(user, WAIT_FOR_ROOM_SECONDS, () -> readUpTo(length));
                });
    }

    private boolean readUpTo(int length) {
        byte[] buffer = new byte[Math.min(length, READ_BYTES)];
        while (body.length() < length) {
            if (System.nanoTime() - startedNanos > SECONDS.toNanos(ARRIVAL_SECONDS)) {
                throw HttpProblem.of(408, "The body did not arrive within " + ARRIVAL_SECONDS + " seconds.");
            }
            try {
                int count = in.read(buffer, 0, Math.min(buffer.length, length - body.length()));
                if (count < 0) {
                    return true;
                }
                body.append(buffer, count, length);
            } catch (IOException e) {
                throw cutShort();
            }
        }
        return false;
    }
}
