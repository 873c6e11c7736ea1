package dev.mortise.jakarta.container.rest;

import dev.mortise.api.ActsAsUser;
import dev.mortise.api.StepContext;
import dev.mortise.jakarta.server.AbortScope;
import jakarta.ws.rs.client.ClientRequestContext;
import jakarta.ws.rs.client.ClientRequestFilter;
import jakarta.ws.rs.core.HttpHeaders;

/** Sends the requests of a client that is marked {@link ActsAsUser} with a token for the user of the current tool call. */
public final class UserTokenFilter implements ClientRequestFilter {
    private final String client;
    private final String target;

    UserTokenFilter(String client, String target) {
        this.client = client;
        this.target = target;
    }

    @Override
    public void filter(ClientRequestContext request) {
        StepContext step = AbortScope.current()
                .step()
                .orElseThrow(
                        () -> new IllegalStateException(
                                client
                                        + " acts as the user, so only a tool can call it. Elsewhere, pass StepContext.accessToken as a header."));
        request.getHeaders().putSingle(HttpHeaders.AUTHORIZATION, "Bearer " + step.accessToken(target));
    }
}
