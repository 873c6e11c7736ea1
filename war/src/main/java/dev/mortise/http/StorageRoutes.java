package dev.mortise.http;

import dev.mortise.api.Failure;
import dev.mortise.core.Engine;
import dev.mortise.core.store.jdbc.sql.Database;
import dev.mortise.core.store.jdbc.table.StorageTable;
import dev.mortise.http.input.Query;
import dev.mortise.http.output.Replies;
import dev.mortise.http.output.Views;
import dev.mortise.http.security.Caller;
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
    Caller caller;

    @GET
    public Response get(@PathParam("user") String user, @Context UriInfo uri) {
        return Replies.ok(Views.object()
                .add("storage", StorageTable.ofUser(database, idOf(user, uri)))
                .build());
    }

    @DELETE
    public void delete(@PathParam("user") String user, @Context UriInfo uri) {
        StorageTable.eraseUser(database, idOf(user, uri));
    }

    private String idOf(String name, UriInfo uri) {
        if (!name.equals(caller.user().name())) {
            caller.requireAdmin();
        }
        return engine.users()
                .idOf(name, Query.of(uri, "subject").text("subject").orElse(null), caller.user())
                .orElseThrow(() -> Failure.permanent(
                        Failure.NOT_FOUND, "Nobody with that subject has had the name '" + name + "'."));
    }
}
