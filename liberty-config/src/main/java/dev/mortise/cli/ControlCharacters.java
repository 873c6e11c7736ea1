package dev.mortise.cli;

import java.util.regex.Pattern;

/** Keeps text from users and models from controlling the terminal. */
final class ControlCharacters {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");

    private ControlCharacters() {}

    static String strip(String text) {
        return CONTROL.matcher(text).replaceAll("");
    }
}
