package dev.mortise.http.routes;

import static dev.mortise.http.output.JsonObjects.object;

import dev.mortise.api.User;
import dev.mortise.core.service.Services;
import dev.mortise.core.service.data.UserName;
import dev.mortise.http.input.QueryParameters;
import dev.mortise.http.output.JsonResponder;
import dev.mortise.http.output.JsonResponses;
import dev.mortise.http.security.CurrentUser;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.container.AsyncResponse;
import jakarta.ws.rs.container.Suspended;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.UriInfo;

/** Shows and erases what modules keep about one user, for that user or an admin. */
@Path("/users/{user}/storage")
@ApplicationScoped
public class StorageRoutes {

    @Inject
    Services services;

    @Inject
    CurrentUser caller;

    @Inject
    JsonResponder responder;

    @GET
    public void get(
            @PathParam("user") String name,
            @Context UriInfo uri,
            @Context HttpServletRequest request,
            @Suspended AsyncResponse response) {
        UserName owner = named(name, uri);
        User user = caller.user();
        responder.read(
                responder.suspended(user, request, response),
                () -> JsonResponses.ok(object("storage", services.queries(user).moduleData(owner))));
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
