package dev.mortise.http.routes;

import dev.mortise.core.service.ServedJson;
import dev.mortise.core.service.Services;
import dev.mortise.core.service.triggers.Triggers;
import dev.mortise.http.output.JsonResponses;
import dev.mortise.http.security.CurrentUser;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.Response.Status;
import jakarta.ws.rs.core.UriInfo;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lets admins list, pause and run triggers. */
@Path("/triggers")
@ApplicationScoped
public class TriggerRoutes {
    @Inject
    Services services;

    @Inject
    CurrentUser caller;

    @GET
    public Response list(@Context UriInfo uri) {
        Triggers triggers = triggers();
        return JsonResponses.pageOf("triggers", triggers.names(), triggers::describe, uri);
    }

    @POST
    @Path("/{name}/pause")
    public Response pause(@PathParam("name") String name) {
        return JsonResponses.ok(triggers().setPaused(name, true));
    }

    @POST
    @Path("/{name}/resume")
    public Response resume(@PathParam("name") String name) {
        return JsonResponses.ok(triggers().setPaused(name, false));
    }

    @POST
    @Path("/{name}/run")
    public Response runNow(@PathParam("name") String name, @HeaderParam("Idempotency-Key") @Nullable String key) {
        return JsonResponses.with(Status.ACCEPTED, ServedJson.run(triggers().runNow(name, Optional.ofNullable(key))))
                .build();
    }

    private Triggers triggers() {
        return services.triggers(caller.user());
    }
}
