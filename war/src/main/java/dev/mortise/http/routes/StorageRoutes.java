package dev.mortise.http.routes;

import static dev.mortise.http.output.JsonObjects.object;

import dev.mortise.core.service.Services;
import dev.mortise.core.service.data.UserName;
import dev.mortise.http.input.QueryParameters;
import dev.mortise.http.output.JsonResponses;
import dev.mortise.http.security.CurrentUser;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;

/** Shows and erases what modules keep about one user, for that user or an admin. */
@Path("/users/{user}/storage")
@ApplicationScoped
public class StorageRoutes {

    @Inject
    Services services;

    @Inject
    CurrentUser caller;

    @GET
    public Response get(@PathParam("user") String user, @Context UriInfo uri) {
        return JsonResponses.ok(
                object("storage", services.queries(caller.user()).moduleData(named(user, uri))));
    }

    @DELETE
    public void delete(@PathParam("user") String user, @Context UriInfo uri) {
        services.erasure(caller.user()).deleteModuleData(named(user, uri));
    }

    private static UserName named(String name, UriInfo uri) {
        return new UserName(
                name, QueryParameters.of(uri, "subject").text("subject").orElse(null));
    }
}
