package dev.mortise.core.machine;

import dev.mortise.api.Message;
import dev.mortise.api.Part;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolResult;
import dev.mortise.core.machine.fact.CallerOverrides;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.Outcome;
import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.Map;

/** About how many bytes things take in memory. It counts a character as one, and copies nothing. */
public final class Sizes {
    private static final long OBJECT = 32;

    private Sizes() {}

    public static long of(JsonValue value) {
        if (value instanceof JsonObject object) {
            return ofEntries(object);
        } else if (value instanceof JsonArray array) {
            return OBJECT + array.stream().mapToLong(Sizes::of).sum();
        }
        return OBJECT + (value instanceof JsonString text ? text.getString().length() : 0);
    }

    public static long of(Message message) {
        return OBJECT + message.parts().stream().mapToLong(Sizes::of).sum();
    }

    public static long ofEntries(Map<String, JsonValue> entries) {
        long size = OBJECT;
        for (Map.Entry<String, JsonValue> entry : entries.entrySet()) {
            size += entry.getKey().length() + of(entry.getValue());
        }
        return size;
    }

    /** What it adds to its run. A review seldom changes a reply or a result, so each counts once. */
    static long of(Fact fact) {
        if (fact instanceof Fact.RunStarted started) {
            return of(started.input()) + of(started.state());
        } else if (fact instanceof Fact.Briefed briefed) {
            CallerOverrides given = briefed.briefing();
            return given.history().orElse(List.of()).stream()
                            .mapToLong(Sizes::of)
                            .sum()
                    + given.instructions().stream().mapToLong(String::length).sum()
                    + given.tools().stream()
                            .mapToLong(tool -> tool.description().length() + of(tool.schema()))
                            .sum();
        } else if (fact instanceof Fact.SessionJoined joined) {
            return ofEntries(joined.state());
        } else if (fact instanceof Fact.Remembered remembered) {
            return of(remembered.value());
        } else if (fact instanceof Fact.Generated generated) {
            return of(generated.response().message());
        } else if (fact instanceof Fact.Noted noted) {
            return of(noted.data());
        } else if (fact instanceof Fact.WaitClosed closed) {
            return of(closed.answer());
        } else if (fact instanceof Fact.StepFinished finished) {
            return of(finished.outcome())
                    + finished.writes().stream()
                            .mapToLong(write -> of(write.value()))
                            .sum();
        }
        return 0;
    }

    private static long of(Outcome outcome) {
        if (outcome instanceof Outcome.ReplyReviewed reviewed) {
            return of(reviewed.response().message());
        }
        return outcome instanceof Outcome.ResultReviewed reviewed ? of(reviewed.result()) : 0;
    }

    private static long of(Part part) {
        if (part instanceof Part.Text text) {
            return OBJECT + text.text().length();
        } else if (part instanceof Part.Media media) {
            return OBJECT + (media.file().isPresent() ? 4 * OBJECT : media.url().length());
        } else if (part instanceof Part.Result result) {
            return of(result.result());
        } else if (part instanceof ToolCall call) {
            return of(call.arguments()) + call.malformedArguments().orElse("").length();
        }
        return OBJECT + (part instanceof Part.Opaque opaque ? opaque.data().length() : 0);
    }

    private static long of(ToolResult result) {
        return (result.value() instanceof JsonValue json
                        ? of(json)
                        : result.text().length())
                + result.media().stream().mapToLong(Sizes::of).sum();
    }
}
