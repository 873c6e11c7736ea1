package dev.mortise.abilities.redact;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Something that is taken out of text. */
interface DataKind {
    /** What its placeholders call it. */
    String word();

    Matcher matcher(String text);

    /** How much of a match is of this kind, or 0. */
    int genuineLength(String match);

    /** A kind that a team has given a pattern for. */
    record Patterned(String word, Pattern pattern) implements DataKind {
        @Override
        public Matcher matcher(String text) {
            return pattern.matcher(text);
        }

        @Override
        public int genuineLength(String match) {
            return match.length();
        }
    }
}
