package dev.mortise.http.routes;

import static dev.mortise.http.output.JsonObjects.object;

import dev.mortise.api.User;
import dev.mortise.core.service.Services;
import dev.mortise.core.service.data.UserName;
import dev.mortise.http.input.QueryParameters;
import dev.mortise.http.output.JsonResponder;
import dev.mortise.http.output.JsonResponses;
import dev.mortise.http.output.JsonViews;
import dev.mortise.http.security.CurrentUser;
import dev.mortise.http.stream.Downloads;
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
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;

/** Exports and erases all that one user has, or only what modules keep about them. It is for that user or an admin. */
@Path("/users/{user}")
@ApplicationScoped
public class UserRoutes {

    @Inject
    Services services;

    @Inject
    CurrentUser caller;

    @Inject
    JsonResponder responder;

    @Inject
    Downloads downloads;

    @GET
    @Path("/export")
    public Response export(@PathParam("user") String name, @Context UriInfo uri) {
        return downloads.json(
                caller.user(), "mortise-export.json", services.export(caller.user(), named(name, uri))::writeTo);
    }

    @DELETE
    public Response erase(@PathParam("user") String name, @Context UriInfo uri) {
        return JsonResponses.ok(JsonViews.erased(services.erasure(caller.user()).deleteUser(named(name, uri))));
    }

    @GET
    @Path("/storage")
    public void storage(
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
    @Path("/storage")
    public void deleteStorage(@PathParam("user") String user, @Context UriInfo uri) {
        services.erasure(caller.user()).deleteModuleData(named(user, uri));
    }

    private static UserName named(String name, UriInfo uri) {
        return new UserName(
                name, QueryParameters.of(uri, "subject").text("subject").orElse(null));
    }
}
