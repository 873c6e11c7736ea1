package dev.mortise.http.routes;

import static dev.mortise.http.output.JsonObjects.object;

import dev.mortise.api.Failure;
import dev.mortise.core.engine.Engine;
import dev.mortise.core.journal.Database;
import dev.mortise.core.journal.SqlStorage;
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
    Database database;

    @Inject
    Engine engine;

    @Inject
    CurrentUser caller;

    @GET
    public Response get(@PathParam("user") String user, @Context UriInfo uri) {
        return JsonResponses.ok(object("storage", SqlStorage.ofUser(database, idOf(user, uri))));
    }

    @DELETE
    public void delete(@PathParam("user") String user, @Context UriInfo uri) {
        SqlStorage.eraseUser(database, idOf(user, uri));
    }

    private String idOf(String name, UriInfo uri) {
        if (!name.equals(caller.user().name())) {
            caller.requireAdmin();
        }
        return engine.users()
                .idOf(name, QueryParameters.of(uri, "subject").text("subject").orElse(null), caller.user())
                .orElseThrow(() -> Failure.permanent(
                        Failure.NOT_FOUND, "Nobody with that subject has had the name '" + name + "'."));
    }
}
