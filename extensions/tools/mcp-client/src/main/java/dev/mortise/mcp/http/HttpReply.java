package dev.mortise.mcp.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mortise.mcp.protocol.McpJson;
import dev.mortise.mcp.protocol.RequestFailure;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.Optional;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.HttpStatus;

/** An HTTP response whose body has not been read yet. */
public record HttpReply(ClassicHttpResponse response) {
    private static final int MAX_ERROR_BYTES = 64 << 10;

    public int status() {
        return response.getCode();
    }

    public boolean isOk() {
        return status() / 100 == 2;
    }

    public boolean isEventStream() {
        return header("Content-Type").orElse("").toLowerCase(Locale.ROOT).startsWith("text/event-stream");
    }

    public Optional<String> header(String name) {
        return Optional.ofNullable(response.getFirstHeader(name)).map(Header::getValue);
    }

    public SseReader events(int limit) throws IOException {
        return new SseReader(body(), limit);
    }

    public String text(int limit) throws RequestFailure, IOException {
        InputStream body = body();
        byte[] bytes = body.readNBytes(limit);
        if (body.read() >= 0) {
            throw new RequestFailure(RequestFailure.Kind.TOO_LARGE, "its answer is too large");
        }
        return new String(bytes, UTF_8);
    }

    /**
     * What a status other than success says of the MCP request.
     *
     * @param inSession whether the request named a session, which servers disown by 400 as well as by 404
     */
    public RequestFailure refusal(boolean inSession) {
        String text = startOfText();
        JsonNode error = McpJson.readOrMissing(text).path("error");
        String detail = header("Location")
                .map(target -> "see " + target)
                .orElseGet(() -> error.path("message").asText(text));
        String reason = "it answered with status " + status() + (detail.isBlank() ? "" : ": " + detail);
        return switch (status()) {
            case HttpStatus.SC_UNAUTHORIZED, HttpStatus.SC_FORBIDDEN ->
                new RequestFailure(
                        RequestFailure.Kind.FORBIDDEN,
                        "it does not accept the credentials in the headers" + challenge());
            case HttpStatus.SC_BAD_REQUEST, HttpStatus.SC_NOT_FOUND ->
                !inSession && error.path("code").isInt()
                        ? RequestFailure.rejection(error.get("code").asInt(), detail)
                        : new RequestFailure(RequestFailure.Kind.STALE, reason);
            case HttpStatus.SC_METHOD_NOT_ALLOWED -> new RequestFailure(RequestFailure.Kind.STALE, reason);
            case HttpStatus.SC_REQUEST_TOO_LONG -> new RequestFailure(RequestFailure.Kind.REJECTED, reason);
            case HttpStatus.SC_TOO_MANY_REQUESTS -> new RequestFailure(RequestFailure.Kind.NOT_SENT, reason);
            default -> new RequestFailure(RequestFailure.Kind.LOST, reason);
        };
    }

    /** Such as the scope that is missing, or where to learn who issues tokens. */
    private String challenge() {
        return header("WWW-Authenticate").map(said -> ", and says: " + said).orElse("");
    }

    /** The status has said what matters, so a body that breaks off changes nothing. */
    private String startOfText() {
        try {
            return new String(body().readNBytes(MAX_ERROR_BYTES), UTF_8);
        } catch (IOException e) {
            return "";
        }
    }

    private InputStream body() throws IOException {
        return response.getEntity() == null
                ? InputStream.nullInputStream()
                : response.getEntity().getContent();
    }
}
