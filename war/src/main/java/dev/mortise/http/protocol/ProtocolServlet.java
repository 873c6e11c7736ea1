package dev.mortise.http.protocol;

import dev.mortise.api.User;
import dev.mortise.core.service.Services;
import dev.mortise.http.input.JsonBodyParser;
import dev.mortise.http.security.BearerAuthenticator;
import dev.mortise.http.stream.AsyncResponseWriter;
import dev.mortise.http.stream.ResponseStreams;
import dev.mortise.http.stream.WaitingRequests;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.Instance;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServlet;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;

/** Receives the requests of all protocols, so that each gets the same limits and the same check of the token. */
public class ProtocolServlet extends HttpServlet {
    private static final long serialVersionUID = 1;

    @Inject
    @Any
    transient Instance<Protocol> protocols;

    @Inject
    transient BearerAuthenticator authenticator;

    @Inject
    transient JsonBodyParser json;

    @Inject
    transient ResponseStreams streams;

    @Inject
    transient WaitingRequests waiting;

    @Inject
    transient Services services;

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) {
        Protocol protocol = protocols.stream()
                .filter(each -> each.root().equals(request.getServletPath()))
                .findFirst()
                .orElseThrow();
        String userId = userIdOf(request);
        AsyncResponseWriter writer = streams.open(request, userId);
        var exchange = new ProtocolExchange(
                request, writer, json, protocol, () -> waiting.admit(authenticator.callerOf(request), writer), task -> {
                    var unused = streams.builders().runOrQueue(userId, task);
                });
        try {
            protocol.checkBeforeAuthentication(exchange);
            if (!protocol.serveWithoutToken(exchange)) {
                User user = authenticator.callerOf(request);
                protocol.serve(
                        exchange,
                        new AgentAccess(
                                user, services.runs(user), services.queries(user), () -> services.agents(user)));
            }
        } catch (RuntimeException e) {
            exchange.fail(e);
        }
    }

    /** All who have no valid token share the limits of one user. */
    private String userIdOf(HttpServletRequest request) {
        try {
            return authenticator.callerOf(request).id();
        } catch (RuntimeException refusedLater) {
            return "";
        }
    }
}
