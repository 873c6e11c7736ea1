package dev.mortise.http;

import dev.mortise.core.service.data.Page;
import dev.mortise.core.store.ModuleStore;
import dev.mortise.core.store.jdbc.sql.Database;
import dev.mortise.http.input.Query;
import dev.mortise.http.output.Replies;
import dev.mortise.http.output.Views;
import dev.mortise.http.security.Caller;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;

/** Shows admins who installed and removed which modules. */
@Path("/module-changes")
@ApplicationScoped
public class ModuleChangeRoutes {
    @Inject
    Database database;

    @Inject
    Caller caller;

    @GET
    public Response list(@Context UriInfo uri) {
        caller.requireAdmin();
        Page.Request page = Query.of(uri, "cursor", "limit").page(Query.USUAL_PAGE);
        return Replies.page("changes", new ModuleStore(database).changes(page), Views::change);
    }
}
