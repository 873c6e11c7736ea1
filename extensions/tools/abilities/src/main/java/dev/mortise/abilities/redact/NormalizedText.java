package dev.mortise.abilities.redact;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A text in the form in which it is searched: with full-width characters and odd spaces and dashes made plain, and with JSON's
 * escapes read, so that the {@code n} of a line break is not taken for a letter of what follows.
 */
final class NormalizedText {
    private static final int FULL_WIDTH_OFFSET = '！' - '!';
    private static final Pattern ESCAPE = Pattern.compile("\\\\++(?:u(\\p{XDigit}{4})|([nrtbf]))?");

    private final StringBuilder text = new StringBuilder();

    /** From each of these places on, the original is longer by this much. */
    private final NavigableMap<Integer, Integer> shifts = new TreeMap<>(Map.of(0, 0));

    private NormalizedText() {}

    static NormalizedText of(String original) {
        var searched = new NormalizedText();
        Matcher escape = ESCAPE.matcher(original);
        int copied = 0;
        while (escape.find()) {
            if (escape.group(1) != null || escape.group(2) != null) {
                original.substring(copied, escape.start()).chars().forEach(searched::add);
                searched.add(escape.group(1) == null ? '\n' : Integer.parseInt(escape.group(1), 16));
                copied = escape.end();
                searched.shifts.put(searched.text.length(), copied - searched.text.length());
            }
        }
        original.substring(copied).chars().forEach(searched::add);
        return searched;
    }

    String text() {
        return text.toString();
    }

    int placeInOriginal(int place) {
        return place + requireNonNull(shifts.floorEntry(place)).getValue();
    }

    /** One character for each, unlike Unicode's normal forms, so that places are kept. */
    private void add(int character) {
        if (character >= '！' && character <= '～') {
            text.append((char) (character - FULL_WIDTH_OFFSET));
        } else if (Character.isSpaceChar(character)) {
            text.append(' ');
        } else {
            text.append(character >= '‐' && character <= '–' ? '-' : (char) character);
        }
    }
}
