package dev.mortise.core.service;

import dev.mortise.core.catalog.Spelling;
import java.util.Collection;

/** Lets a caller's own refusals suggest a name as the engine's do. */
public final class SpellingHints {
    private SpellingHints() {}

    /** A sentence, after a space, that names the nearest of the known words; empty if none is near. */
    public static String nearest(String given, Collection<String> known) {
        return Spelling.hint(given, known);
    }
}
