package dev.mortise.http.protocol.hooks;

import dev.mortise.core.service.Services;
import dev.mortise.http.output.JsonObjects;
import dev.mortise.http.problem.HttpProblem;
import dev.mortise.http.protocol.AgentAccess;
import dev.mortise.http.protocol.Protocol;
import dev.mortise.http.protocol.ProtocolExchange;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;

/** {@code POST /hooks/NAME}. A request is known by its signature, so it needs no token. */
@ApplicationScoped
public class WebhookProtocol implements Protocol {
    @Inject
    Services services;

    @Override
    public String root() {
        return "/hooks";
    }

    @Override
    public boolean serveWithoutToken(ProtocolExchange exchange) {
        if (exchange.path().size() != 1) {
            throw HttpProblem.noSuchRoute();
        }
        services.incomingMessages()
                .ofWebhook(exchange.path().get(0), exchange.message())
                .ifPresentOrElse(
                        run -> exchange.answer(202, JsonObjects.object("id", run.id())),
                        () -> exchange.answer(204, "application/json", ""));
        return true;
    }

    @Override
    public void serve(ProtocolExchange exchange, AgentAccess access) {
        throw HttpProblem.noSuchRoute();
    }
}
