package dev.mortise.http.routes;

import dev.mortise.http.output.JsonResponses;
import dev.mortise.http.output.JsonViews;
import dev.mortise.http.security.CurrentUser;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;

/** Shows whom a token stands for. */
@Path("/me")
@ApplicationScoped
public class IdentityRoutes {
    @Inject
    CurrentUser caller;

    @GET
    public Response me() {
        return JsonResponses.ok(JsonViews.user(caller.user()));
    }
}
