package dev.mortise.tools.workspace;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.mortise.api.Failure;
import java.util.Map;

/** Compiles a model's patterns with RE2, which matches in linear time whatever they are. */
final class Re2Patterns {
    private static final java.util.regex.Pattern COUNT = java.util.regex.Pattern.compile("\\{(?:\\d*,)?(\\d+),?}");
    private static final java.util.regex.Pattern GLOB_PART = java.util.regex.Pattern.compile("(?s)\\*\\*/?|.");
    private static final Map<String, String> WILDCARDS =
            Map.of("**/", "(?:.*/)?", "**", ".*", "*", "[^/]*", "?", "[^/]", "{", "(?:", ",", "|", "}", ")");
    private static final int MAX_COPIES = 10_000;

    private Re2Patterns() {}

    static Pattern regex(String text) {
        // RE2/J writes counted repeats out, and nested ones multiply.
        double copies = COUNT.matcher(text)
                .results()
                .mapToDouble(count -> Math.max(1, Double.parseDouble(count.group(1))))
                .reduce(1, (a, b) -> a * b);
        if (copies > MAX_COPIES) {
            throw Failure.permanent(Failure.INVALID, "The pattern's counts in braces are too large. Use + or *.");
        }
        return compile("pattern", text);
    }

    /** Matches the end of a path, in whole names. */
    static Pattern glob(String text) {
        var regex = new StringBuilder();
        GLOB_PART
                .matcher(text.replaceFirst("^\\./", ""))
                .results()
                .forEach(part -> regex.append(WILDCARDS.getOrDefault(part.group(), Pattern.quote(part.group()))));
        return compile("glob", "(?:.*/)?(?:" + regex + ")");
    }

    private static Pattern compile(String kind, String regex) {
        try {
            return Pattern.compile(regex);
        } catch (PatternSyntaxException e) {
            throw Failure.permanent(Failure.INVALID, "The " + kind + " is not valid: " + e.getDescription() + ".");
        }
    }
}
