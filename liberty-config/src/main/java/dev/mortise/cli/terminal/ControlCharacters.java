package dev.mortise.cli.terminal;

import java.util.regex.Pattern;

/** Keeps text from users and models from controlling the terminal. */
public final class ControlCharacters {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cc}&&[^\\n\\t]]");

    private ControlCharacters() {}

    public static String strip(String text) {
        return CONTROL.matcher(text).replaceAll("");
    }
}
