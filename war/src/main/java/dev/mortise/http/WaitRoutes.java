package dev.mortise.http;

import dev.mortise.core.Engine;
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

/** The caller's inbox. */
@Path("/waits")
@ApplicationScoped
public class WaitRoutes {
    @Inject
    Engine engine;

    @Inject
    Caller caller;

    @GET
    public Response list(@Context UriInfo uri) {
        Query query = Query.of(uri, "cursor", "limit");
        return Replies.page("waits", engine.archive(caller.user()).waits(query.page(Query.USUAL_PAGE)), Views::listed);
    }
}
