package dev.mortise.http;

import dev.mortise.core.Engine;
import dev.mortise.core.policy.GuardStatus;
import dev.mortise.http.output.Replies;
import dev.mortise.http.security.Caller;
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
    Caller caller;

    @GET
    public Response list(@Context UriInfo uri) {
        caller.requireAdmin();
        return Replies.pageOf("guards", engine.guards(), GuardStatus::toJson, uri);
    }
}
