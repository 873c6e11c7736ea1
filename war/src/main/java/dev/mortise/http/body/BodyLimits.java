package dev.mortise.http.body;

import dev.mortise.api.Settings;
import dev.mortise.http.limits.FairSemaphore;
import dev.mortise.http.problem.HttpProblem;

/**
 * The size of one body, and the bytes of all that are in flight.
 *
 * @param small counts the first {@link #SMALL_BYTES} of each body, so that large ones never keep a small one out
 * @param large counts each longer body, at the most that it may come to
 * @param handled counts the large bodies that routes are working on, each of which takes about ten times its size
 */
public record BodyLimits(int maxBytes, FairSemaphore small, FairSemaphore large, FairSemaphore handled) {
    static final int SMALL_BYTES = 64 << 10;

    private static final String KEY = "mortise.limits.request-body";
    private static final long MIB = 1 << 20;
    private static final long MAX_SIZE = 1024 * MIB;

    public static BodyLimits of(Settings settings, long heapBytes) {
        long size = settings.bytes(KEY).orElse(8 * MIB);
        if (size > MAX_SIZE) {
            throw new IllegalArgumentException(KEY + " must be at most " + MAX_SIZE + ", not " + size);
        }
        return new BodyLimits(
                (int) size,
                new FairSemaphore(heapBytes / 16),
                new FairSemaphore(heapBytes / 8),
                new FairSemaphore(heapBytes / 32));
    }

    HttpProblem tooLarge() {
        String limit = maxBytes % MIB == 0 ? maxBytes / MIB + " MiB" : maxBytes + " bytes";
        return new HttpProblem(
                413, "too_large", "The body is larger than " + limit + ", the limit that " + KEY + " sets.");
    }
}
