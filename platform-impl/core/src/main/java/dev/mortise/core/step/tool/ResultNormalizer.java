package dev.mortise.core.step.tool;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.api.Part;
import dev.mortise.api.ToolResult;
import dev.mortise.core.catalog.Origin;
import dev.mortise.core.step.execution.StepLimits;
import jakarta.json.JsonString;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;
import java.util.ArrayList;
import java.util.List;

/** Puts a result into the form in which it is journaled and shown to the model. */
public final class ResultNormalizer {
    private ResultNormalizer() {}

    /** The result once any sleep that it asked for is taken care of. */
    static ToolResult withoutSleep(ToolResult result) {
        if (result.sleep().isEmpty()) {
            return result;
        }
        ToolResult awake = ToolResult.ok(result.value()).withMedia(result.media());
        return result.endsTurn() ? awake.endingTurn() : awake;
    }

    /** Makes its value text or JSON, so that no module's object travels on, and cuts it to the limit. */
    public static ToolResult normalize(ToolResult result, Origin origin, StepLimits limits) {
        Object value =
                result.value() instanceof String text ? text : origin.mapping().toJson(result.value());
        ToolResult plain = result.withValue(value instanceof JsonString text ? text.getString() : value);
        return withinLimit(cut(plain, limits.toolResultBytes()), limits.toolResultBytes());
    }

    /** Media cannot be cut, so what does not fit is left out. */
    private static ToolResult withinLimit(ToolResult result, long limit) {
        List<Part.Media> kept = new ArrayList<>();
        long room = limit;
        for (Part.Media media : result.media()) {
            long bytes = media.file().isPresent() ? 0 : media.url().length() * 3L / 4;
            if (bytes <= room) {
                kept.add(media);
                room -= bytes;
            }
        }
        int dropped = result.media().size() - kept.size();
        return dropped == 0
                ? result
                : result.withMedia(kept)
                        .withValue(result.text() + "\n[" + dropped
                                + " of its images or files were left out, at the limit of " + limit
                                + " bytes (mortise.limits.tool-result).]");
    }

    private static ToolResult cut(ToolResult plain, long limit) {
        String text = plain.text();
        if (text.length() * 3L <= limit) {
            return plain;
        }
        CharBuffer kept = CharBuffer.wrap(text);
        ByteBuffer room =
                ByteBuffer.allocate((int) Math.min(Math.min(limit, text.length() * 3L), Integer.MAX_VALUE - 8));
        if (!UTF_8.newEncoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .encode(kept, room, true)
                .isOverflow()) {
            return plain;
        }
        return plain.withValue(text.substring(0, kept.position()) + "\n[The result was cut here, at the limit of "
                + limit + " bytes (mortise.limits.tool-result).]");
    }
}
