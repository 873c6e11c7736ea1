package dev.mortise.http;

import dev.mortise.core.Engine;
import dev.mortise.core.service.RunQueries;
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
import org.jspecify.annotations.Nullable;

/** A session's id is unique only among its owner's, so an admin names another owner with {@code ?user=}. */
@Path("/sessions")
@ApplicationScoped
public class SessionRoutes {
    @Inject
    Engine engine;

    @Inject
    Caller caller;

    @GET
    public Response list(@Context UriInfo uri) {
        Query query = Query.of(uri, "user", "subject", "cursor", "limit");
        return Replies.page("sessions", archive().sessions(owner(query), query.page(Query.USUAL_PAGE)), Views::session);
    }

    @GET
    @Path("/{id: .+}/messages")
    public Response messages(@PathParam("id") String id, @Context UriInfo uri) {
        Query query = Query.of(uri, "user", "subject", "cursor", "limit");
        return Replies.page(
                "messages", archive().messages(owner(query), id, query.page(Query.LARGEST_PAGE)), Views::message);
    }

    @DELETE
    @Path("/{id: .+}")
    public void delete(@PathParam("id") String id, @Context UriInfo uri) {
        archive().deleteSession(owner(Query.of(uri, "user", "subject")), id);
    }

    private RunQueries archive() {
        return engine.archive(caller.user());
    }

    private static RunQueries.@Nullable Owner owner(Query query) {
        return query.text("user")
                .map(name -> new RunQueries.Owner(name, query.text("subject").orElse(null)))
                .orElse(null);
    }
}
