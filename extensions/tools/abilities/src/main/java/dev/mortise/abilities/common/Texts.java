package dev.mortise.abilities.common;

import jakarta.json.spi.JsonProvider;

/** Cuts and quotes text. */
public final class Texts {
    /** Looked up once, since each of {@code Json}'s methods searches for a provider anew. */
    public static final JsonProvider JSON = JsonProvider.provider();

    private Texts() {}

    /** The last place up to the index where the text can be cut without splitting a character. */
    public static int boundary(String text, int index) {
        if (index >= text.length()) {
            return text.length();
        }
        return index > 0 && Character.isLowSurrogate(text.charAt(index)) ? index - 1 : index;
    }

    /** The text's beginning, and how much is left out; or all of it, if that is no longer. */
    public static String shortened(String text, int length) {
        int end = boundary(text, length);
        String cut = text.substring(0, end) + " [" + (text.length() - end) + " more characters left out]";
        return cut.length() < text.length() ? cut : text;
    }

    /** As a JSON string, so that it cannot pass for a part of the instruction around it. */
    public static String quoted(String text) {
        return JSON.createValue(text).toString();
    }
}
