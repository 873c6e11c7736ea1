package dev.mortise.http.routes;

import dev.mortise.core.service.Services;
import dev.mortise.http.output.JsonResponses;
import dev.mortise.http.security.CurrentUser;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.util.function.Function;

/** Shows admins each model's and tool's effective policy, and its breaker's state. */
@Path("/guards")
@ApplicationScoped
public class GuardRoutes {
    @Inject
    Services services;

    @Inject
    CurrentUser caller;

    @GET
    public Response list(@Context UriInfo uri) {
        return JsonResponses.pageOf("guards", services.agents(caller.user()).guards(), Function.identity(), uri);
    }
}
