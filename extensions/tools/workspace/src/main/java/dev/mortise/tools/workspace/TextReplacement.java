package dev.mortise.tools.workspace;

import dev.mortise.api.Failure;
import java.util.stream.Stream;

/** An exact edit. A model is not shown line ends, so they are taken from the file. */
record TextReplacement(String old, String replacement) {
    private static final String LF = "\n";
    private static final String CRLF = "\r\n";

    String applyTo(String content, boolean everywhere, int limit) {
        TextReplacement fitted = (content.contains(CRLF) ? Stream.of(CRLF, LF) : Stream.of(LF))
                .map(this::withLineEnds)
                .filter(candidate -> content.contains(candidate.old))
                .findFirst()
                .orElseThrow(() -> Failure.permanent(
                        Failure.NOT_FOUND,
                        "The file does not hold that text. Read it again, and copy the text with its indentation"
                                + " and without the line numbers."));
        if (!everywhere && content.indexOf(fitted.old) != content.lastIndexOf(fitted.old)) {
            throw Failure.permanent(
                    Failure.CONFLICT,
                    "The file holds that text more than once. Add the lines around it, or set replace_all.");
        }
        if (fitted.lengthAfter(content) > limit) {
            throw Failure.permanent(
                    Failure.INVALID, "The file would grow past " + limit + " bytes (mortise.workspace.max-file).");
        }
        return content.replace(fitted.old, fitted.replacement);
    }

    private long lengthAfter(String content) {
        long places = ((long) content.length() - content.replace(old, "").length()) / old.length();
        return content.length() + places * (replacement.length() - old.length());
    }

    private TextReplacement withLineEnds(String end) {
        return new TextReplacement(
                old.replace(CRLF, LF).replace(LF, end),
                replacement.replace(CRLF, LF).replace(LF, end));
    }
}
