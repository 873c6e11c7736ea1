package dev.mortise.abilities.redact;

import dev.mortise.abilities.common.JsonSpan;
import dev.mortise.abilities.common.Texts;
import dev.mortise.api.Message;
import jakarta.json.JsonArray;
import jakarta.json.JsonArrayBuilder;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Takes some kinds of personal data out of text, and leaves the rest as it was. JSON in the text stays JSON. */
record Redactor(List<DataKind> kinds, Placeholder placeholder) {
    /** Says what stands in place of a value. */
    interface Placeholder {
        Placeholder PLAIN = (kind, value) -> "[" + kind + "]";

        String of(String kind, String value);
    }

    /** Finds the placeholders of these kinds, numbered or not. */
    Pattern placeholders() {
        return Pattern.compile(kinds.stream()
                .map(kind -> Pattern.quote(kind.word()))
                .collect(Collectors.joining("|", "\\[(?:", ")(?: \\d{1,9})?]")));
    }

    Message clean(Message message) {
        String cleaned = clean(message.text());
        return cleaned.equals(message.text()) ? message : message.withText(cleaned);
    }

    JsonValue clean(JsonValue json) {
        if (json instanceof JsonObject object) {
            return cleanMembers(object);
        }
        if (json instanceof JsonArray array) {
            JsonArrayBuilder items = Texts.JSON.createArrayBuilder();
            array.forEach(item -> items.add(clean(item)));
            return items.build();
        }
        String text = json instanceof JsonString string ? string.getString() : json.toString();
        String cleaned = clean(text);
        return cleaned.equals(text) ? json : Texts.JSON.createValue(cleaned);
    }

    String clean(String text) {
        if (new Redactor(kinds, Placeholder.PLAIN).cleanPlain(text).equals(text)) {
            return text;
        }
        var cleaned = new StringBuilder();
        int copied = 0;
        for (JsonSpan span : JsonSpan.in(text)) {
            JsonValue value = clean(span.value());
            if (!value.equals(span.value())) {
                cleaned.append(cleanPlain(text.substring(copied, span.start()))).append(value);
                copied = span.end();
            }
        }
        return cleaned.append(cleanPlain(text.substring(copied))).toString();
    }

    private String cleanPlain(String text) {
        String cleaned = text;
        for (DataKind kind : kinds) {
            cleaned = kind instanceof DataKind.Patterned ? besidePlaceholders(kind, cleaned) : without(kind, cleaned);
        }
        return cleaned;
    }

    /** Names that come out the same are numbered, so that no member is lost. */
    private JsonObject cleanMembers(JsonObject object) {
        JsonObjectBuilder members = Texts.JSON.createObjectBuilder();
        Map<String, Integer> seen = new HashMap<>();
        object.forEach((name, value) -> {
            String cleaned = clean(name);
            int count = seen.merge(cleaned, 1, Integer::sum);
            members.add(count == 1 ? cleaned : cleaned + " " + count, clean(value));
        });
        return members.build();
    }

    /** A team's pattern could match the word or the number of a placeholder. */
    private String besidePlaceholders(DataKind kind, String text) {
        var cleaned = new StringBuilder();
        int copied = 0;
        for (MatchResult kept : placeholders().matcher(text).results().toList()) {
            cleaned.append(without(kind, text.substring(copied, kept.start()))).append(kept.group());
            copied = kept.end();
        }
        return cleaned.append(without(kind, text.substring(copied))).toString();
    }

    private String without(DataKind kind, String text) {
        StringBuilder cleaned = new StringBuilder();
        NormalizedText searched = NormalizedText.of(text);
        Matcher match = kind.matcher(searched.text());
        int copied = 0;
        int from = 0;
        while (from <= searched.text().length() && match.find(from)) {
            int length = kind.genuineLength(match.group());
            if (length > 0) {
                cleaned.append(text, copied, searched.placeInOriginal(match.start()))
                        .append(placeholder.of(kind.word(), match.group().substring(0, length)));
                copied = searched.placeInOriginal(match.start() + length);
            }
            from = match.start() + Math.max(length, 1);
        }
        return cleaned.append(text, copied, text.length()).toString();
    }
}
