package dev.mortise.mcp.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.modelcontextprotocol.modern.McpHttp.Headers;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The HTTP headers that repeat parts of a message, so that a gateway need not read its body. */
public final class MessageHeaders {
    private MessageHeaders() {}

    static Map<String, String> of(String version) {
        return Map.of(Headers.MCP_PROTOCOL_VERSION, version);
    }

    /** @param name the tool's, in a call */
    static Map<String, String> of(String version, String method, @Nullable Object name) {
        Map<String, String> headers = new HashMap<>(of(version));
        if (version.equals(McpSession.STATELESS)) {
            headers.put(Headers.MCP_METHOD, method);
            if (name != null) {
                headers.put(Headers.MCP_NAME, encode(name.toString()));
            }
        }
        return headers;
    }

    /** Base64, for text that a header would not carry unchanged or that looks encoded itself. */
    public static String encode(String text) {
        boolean plain = text.matches("[!-~]([ -~]*[!-~])?")
                && !(text.startsWith(Headers.BASE64_VALUE_PREFIX) && text.endsWith(Headers.BASE64_VALUE_SUFFIX));
        return plain
                ? text
                : Headers.BASE64_VALUE_PREFIX
                        + Base64.getEncoder().encodeToString(text.getBytes(UTF_8))
                        + Headers.BASE64_VALUE_SUFFIX;
    }
}
