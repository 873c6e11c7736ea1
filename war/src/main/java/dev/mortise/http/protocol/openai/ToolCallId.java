package dev.mortise.http.protocol.openai;

import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The id of a call that the client is to make. It names the run and its wait in the 40 characters that providers allow. */
record ToolCallId(String runId, String waitId) {
    private static final Pattern FORM = Pattern.compile("call_m([A-Za-z0-9_-]{22})(w\\d+)");

    static Optional<ToolCallId> parse(String id) {
        return Optional.of(FORM.matcher(id)).filter(Matcher::matches).map(match -> {
            ByteBuffer bytes = ByteBuffer.wrap(Base64.getUrlDecoder().decode(match.group(1)));
            return new ToolCallId(new UUID(bytes.getLong(), bytes.getLong()).toString(), match.group(2));
        });
    }

    String text() {
        UUID run = UUID.fromString(runId);
        byte[] bytes = ByteBuffer.allocate(16)
                .putLong(run.getMostSignificantBits())
                .putLong(run.getLeastSignificantBits())
                .array();
        return "call_m" + Base64.getUrlEncoder().withoutPadding().encodeToString(bytes) + waitId;
    }
}
