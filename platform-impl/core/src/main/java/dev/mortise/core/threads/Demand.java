package dev.mortise.core.threads;

/**
 * What a step needs room for.
 *
 * @param user the id of the run's user
 * @param bytes about how much the run and its session hold, which the run's steps share
 * @param child whether it works for another run, whose step may be holding room while it waits for this one
 */
public record Demand(String user, String runId, long bytes, boolean child) {
    /** Less than this is covered by the heap that is allowed for every step. */
    private static final long LARGE = 64 << 10;

    public boolean isLarge() {
        return bytes >= LARGE;
    }
}
