package dev.mortise.abilities.common;

import jakarta.json.JsonValue;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A JSON object or array inside a text. */
public record JsonSpan(int start, int end, JsonValue value) {
    /** Each bracket that opens no JSON may cost a pass over the text. */
    private static final int MAX_FALSE_STARTS = 16;

    /** The outermost ones, in order. */
    public static List<JsonSpan> in(String text) {
        List<JsonSpan> spans = new ArrayList<>();
        int falseStarts = 0;
        int at = 0;
        while (at < text.length() && falseStarts < MAX_FALSE_STARTS) {
            Optional<JsonSpan> span = Optional.empty();
            if (opens(text.charAt(at))) {
                span = beginningAt(text, at);
                span.ifPresent(spans::add);
                falseStarts += span.isEmpty() ? 1 : 0;
            }
            at = span.map(JsonSpan::end).orElse(at + 1);
        }
        return spans;
    }

    private static Optional<JsonSpan> beginningAt(String text, int start) {
        int end = endOfBrackets(text, start);
        try (var reader = Texts.JSON.createReader(new StringReader(text.substring(start, end)))) {
            return Optional.of(new JsonSpan(start, end, reader.readValue()));
        } catch (RuntimeException notJson) {
            return Optional.empty();
        }
    }

    private static int endOfBrackets(String text, int start) {
        int depth = 0;
        boolean quoted = false;
        int at = start;
        do {
            char character = text.charAt(at);
            if (character == '"') {
                quoted = !quoted;
            } else if (!quoted) {
                depth += opens(character) ? 1 : character == '}' || character == ']' ? -1 : 0;
            }
            at += quoted && character == '\\' ? 2 : 1;
        } while (depth > 0 && at < text.length());
        return Math.min(at, text.length());
    }

    private static boolean opens(char character) {
        return character == '{' || character == '[';
    }
}
