package dev.mortise.core.machine;

import dev.mortise.api.Failure;

/** Checks the text that callers choose to identify something by, so that every store can index it. */
public final class Identifiers {
    private static final int LONGEST = 255;

    private Identifiers() {}

    public static boolean isValid(String text) {
        return !text.isBlank()
                && text.length() <= LONGEST
                && text.codePoints()
                        .noneMatch(c -> Character.isISOControl(c) || Character.getType(c) == Character.SURROGATE);
    }

    /** @param what begins the sentence of the refusal */
    public static String check(String what, String text) {
        if (!isValid(text)) {
            throw Failure.permanent(
                    Failure.INVALID,
                    what + " must have 1 to " + LONGEST + " characters, not only spaces, and no control character.");
        }
        return text;
    }
}
