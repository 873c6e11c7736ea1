package dev.mortise.http.routes;

import static dev.mortise.http.output.JsonObjects.object;

import dev.mortise.api.Failure;
import dev.mortise.http.exchange.OfflineAccess;
import dev.mortise.http.exchange.TokenExchange;
import dev.mortise.http.input.JsonFields;
import dev.mortise.http.output.JsonResponses;
import dev.mortise.http.security.CurrentUser;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.Optional;

/** Lets users allow the server to act for them while they are away, and take that back. */
@Path("/me/offline-access")
@ApplicationScoped
public class OfflineAccessRoutes {
    @Inject
    TokenExchange exchange;

    @Inject
    CurrentUser caller;

    @GET
    public Response get() {
        Optional<OfflineAccess> access = exchange.offlineAccessOf(caller.user());
        return JsonResponses.ok(object(
                "available",
                access.isPresent(),
                "granted",
                access.filter(OfflineAccess::isGranted).isPresent()));
    }

    @POST
    public Response begin(JsonFields body) {
        return JsonResponses.ok(
                object("url", access().begin(body.only("redirectUri").text("redirectUri"))));
    }

    @PUT
    public void complete(JsonFields body) {
        access().complete(body.only("code", "state").text("code"), body.text("state"));
    }

    @DELETE
    public void withdraw() {
        access().withdraw();
    }

    private OfflineAccess access() {
        return exchange.offlineAccessOf(caller.user())
                .orElseThrow(
                        () -> Failure.permanent(
                                Failure.NOT_FOUND,
                                "Offline access is for users of an identity provider at which mortise.exchange gives this server a client."));
    }
}
