package dev.mortise.core.catalog;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds what was probably meant by a misspelt name. */
public final class Spelling {
    private static final int MAX_EDITS = 8;

    private Spelling() {}

    /** The closest candidate, unless even that one differs in more than about a third of its letters. */
    public static Optional<String> nearest(String word, Collection<String> candidates) {
        var distance = new LevenshteinDistance(Math.min(MAX_EDITS, word.length() / 3 + 1));
        String lower = word.toLowerCase(Locale.ROOT);
        Function<String, Integer> edits = candidate -> distance.apply(lower, candidate.toLowerCase(Locale.ROOT));
        return candidates.stream()
                .sorted()
                .filter(candidate -> edits.apply(candidate) >= 0)
                .min(Comparator.comparing(edits));
    }

    /** A sentence to append to an error message, with a leading space; empty if nothing is close. */
    public static String hint(String word, Collection<String> candidates) {
        return nearest(word, candidates)
                .map(name -> " Did you mean '" + name + "'?")
                .orElse("");
    }
}
