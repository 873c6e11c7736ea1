package dev.mortise.mcp.http;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Optional;

/** Reads the URLs of MCP servers and of authorization servers. */
public final class HttpUrls {
    public static final String RULE =
            "must be an http or https URL with no user or password, such as http://127.0.0.1:3001/mcp";

    private HttpUrls() {}

    /** Empty if the text breaks the {@link #RULE}. */
    public static Optional<URI> parse(String text) {
        try {
            return Optional.of(new URI(text))
                    .filter(url -> String.valueOf(url.getScheme()).matches("(?i)https?")
                            && url.getHost() != null
                            && url.getUserInfo() == null);
        } catch (URISyntaxException e) {
            return Optional.empty();
        }
    }
}
