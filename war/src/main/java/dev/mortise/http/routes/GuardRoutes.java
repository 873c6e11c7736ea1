package dev.mortise.http.routes;

import dev.mortise.core.engine.Engine;
import dev.mortise.core.policy.GuardStatus;
import dev.mortise.http.output.JsonResponses;
import dev.mortise.http.security.CurrentUser;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;

/** Shows admins each model's and tool's effective policy, and its breaker's state. */
@Path("/guards")
@ApplicationScoped
public class GuardRoutes {
    @Inject
    Engine engine;

    @Inject
    CurrentUser caller;

    @GET
    public Response list(@Context UriInfo uri) {
        caller.requireAdmin();
        return JsonResponses.pageOf("guards", engine.guards(), GuardStatus::toJson, uri);
    }
}
