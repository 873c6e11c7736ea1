package dev.mortise.http.protocol;

import dev.mortise.api.User;
import dev.mortise.core.service.Services;
import dev.mortise.http.input.JsonBodyParser;
import dev.mortise.http.security.BearerAuthenticator;
import dev.mortise.http.stream.ResponseStreams;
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
    transient Services services;

    @Override
    protected void service(HttpServletRequest request, HttpServletResponse response) {
        Protocol protocol = protocols.stream()
                .filter(each -> each.root().equals(request.getServletPath()))
                .findFirst()
                .orElseThrow();
        var exchange = new ProtocolExchange(request, streams.open(request), json, protocol);
        try {
            protocol.checkBeforeAuthentication(exchange);
            if (!protocol.serveWithoutToken(exchange)) {
                User user = authenticator.authenticate(request.getHeader("Authorization"));
                protocol.serve(
                        exchange,
                        new AgentAccess(
                                user, services.runs(user), services.queries(user), () -> services.agents(user)));
            }
        } catch (RuntimeException e) {
            exchange.fail(e);
        }
    }
}
