package dev.mortise.core.machine;

/**
 * The crashes that an unfinished step was under way in, since it last got anywhere.
 *
 * @param alone in how many of them it was the only suspect that ran
 * @param smallestGroup of the suspects that ran with it in one, or 0
 * @param group of the suspects that its open attempt runs in, or 0
 */
public record Crashes(int count, int alone, int smallestGroup, int group) {
    static final Crashes NONE = new Crashes(0, 0, 0, 0);

    /** Every step under way is in the first crash, whatever its cause. */
    public boolean makeItASuspect() {
        return count >= 2;
    }

    public boolean areItsDoing() {
        return alone >= 2;
    }

    Crashes afterAttempt(boolean crashed) {
        return crashed
                ? new Crashes(count + 1, alone + (group == 1 ? 1 : 0), group > 0 ? group : smallestGroup, 0)
                : inGroupOf(0);
    }

    Crashes inGroupOf(int size) {
        return new Crashes(count, alone, smallestGroup, size);
    }
}
