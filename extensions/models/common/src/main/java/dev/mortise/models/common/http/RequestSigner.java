package dev.mortise.models.common.http;

import java.net.URI;
import java.util.Map;

/** Authorizes each request anew, for a service whose credentials expire or cover the body. */
@FunctionalInterface
public interface RequestSigner {
    RequestSigner NONE = (url, body) -> Map.of();

    /**
     * The headers to add to a POST of exactly this body.
     *
     * @throws dev.mortise.api.Failure if there are no credentials to be had
     */
    Map<String, String> headersFor(URI url, byte[] body);
}
