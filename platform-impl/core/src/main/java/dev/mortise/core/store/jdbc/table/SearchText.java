package dev.mortise.core.store.jdbc.table;

import static java.util.Objects.requireNonNullElse;

import dev.mortise.core.json.Jsons;
import dev.mortise.core.json.MessageText;
import dev.mortise.core.store.RunSummary;
import java.text.Normalizer;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Text as it is searched. Letter case and the width of characters are evened out here, since databases differ in that. */
record SearchText(List<String> patterns) {
    private static final int OUTCOME_LENGTH = 500;

    /** What a run can be found by. */
    static String of(RunSummary run) {
        String outcome = run.error()
                .map(error -> error.code() + " " + error.message())
                .or(() -> run.output().map(Jsons::asText))
                .orElse("");
        return folded(requireNonNullElse(run.input(), "") + " " + MessageText.excerpt(outcome, OUTCOME_LENGTH));
    }

    static String folded(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKC).toUpperCase(Locale.ROOT);
    }

    static SearchText typed(String words) {
        return new SearchText(Stream.of(StringUtils.split(folded(words)))
                .map(word -> "%" + word.replaceAll("[!%_]", "!$0") + "%")
                .toList());
    }

    /** The condition that a column has all the words, with a parameter for each of the {@link #patterns}. */
    String in(String column) {
        return patterns.isEmpty()
                ? "1 = 1"
                : String.join(" AND ", Collections.nCopies(patterns.size(), column + " LIKE ? ESCAPE '!'"));
    }
}
