package dev.mortise.http.routes;

import dev.mortise.core.service.ServedJson;
import dev.mortise.core.service.Services;
import dev.mortise.core.service.Sessions;
import dev.mortise.core.service.data.UserName;
import dev.mortise.http.input.QueryParameters;
import dev.mortise.http.output.JsonResponses;
import dev.mortise.http.output.JsonViews;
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
import org.jspecify.annotations.Nullable;

/** A session's id is unique only among its owner's, so an admin names another owner with {@code ?user=}. */
@Path("/sessions")
@ApplicationScoped
public class SessionRoutes {
    @Inject
    Services services;

    @Inject
    CurrentUser caller;

    @GET
    public Response list(@Context UriInfo uri) {
        QueryParameters query = QueryParameters.of(uri, "user", "subject", "cursor", "limit");
        return JsonResponses.page(
                "sessions",
                sessions().list(owner(query), query.page(QueryParameters.DEFAULT_PAGE_SIZE)),
                JsonViews::session);
    }

    @GET
    @Path("/{id: .+}/messages")
    public Response messages(@PathParam("id") String id, @Context UriInfo uri) {
        QueryParameters query = QueryParameters.of(uri, "user", "subject", "cursor", "limit");
        return JsonResponses.page(
                "messages",
                sessions().messages(owner(query), id, query.page(QueryParameters.MAX_PAGE_SIZE)),
                ServedJson::message);
    }

    @DELETE
    @Path("/{id: .+}")
    public void delete(@PathParam("id") String id, @Context UriInfo uri) {
        sessions().delete(owner(QueryParameters.of(uri, "user", "subject")), id);
    }

    private Sessions sessions() {
        return services.sessions(caller.user());
    }

    private static @Nullable UserName owner(QueryParameters query) {
        return query.text("user")
                .map(name -> new UserName(name, query.text("subject").orElse(null)))
                .orElse(null);
    }
}
