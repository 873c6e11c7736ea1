package dev.mortise.cli;

import java.util.regex.Pattern;

/** Keeps text from users and models from steering the terminal. */
final class ControlCharacters {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");

    private ControlCharacters() {}

    static String of(String text) {
        return CONTROL.matcher(text).replaceAll("");
    }
}
