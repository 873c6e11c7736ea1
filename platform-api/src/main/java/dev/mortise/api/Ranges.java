package dev.mortise.api;

/** Checks the amounts that authors give, where they give them. */
final class Ranges {
    private Ranges() {}

    static <T extends Comparable<T>> T atLeast(T least, String what, T value) {
        if (value.compareTo(least) < 0) {
            throw new IllegalArgumentException(what + " must be at least " + least + ", not " + value);
        }
        return value;
    }
}
