package dev.mortise.http.routes;

import dev.mortise.api.User;
import dev.mortise.core.service.ServedJson;
import dev.mortise.core.service.Services;
import dev.mortise.core.service.data.SessionFilter;
import dev.mortise.core.service.data.UserName;
import dev.mortise.http.input.JsonFields;
import dev.mortise.http.input.QueryParameters;
import dev.mortise.http.output.JsonResponder;
import dev.mortise.http.output.JsonResponses;
import dev.mortise.http.security.CurrentUser;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.container.AsyncResponse;
import jakarta.ws.rs.container.Suspended;
import jakarta.ws.rs.core.Context;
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

    @Inject
    JsonResponder responder;

    @GET
    public void list(@Context UriInfo uri, @Context HttpServletRequest request, @Suspended AsyncResponse response) {
        QueryParameters query = QueryParameters.of(uri, "user", "subject", "order", "text", "cursor", "limit");
        var filter = new SessionFilter(
                query.choice("order", SessionFilter.Order.class).orElse(SessionFilter.Order.CREATED),
                query.text("text").orElse(null),
                null);
        User user = caller.user();
        responder.read(
                responder.suspended(user, request, response),
                () -> JsonResponses.page(
                        "sessions",
                        services.sessions(user)
                                .list(owner(query), filter, query.page(QueryParameters.DEFAULT_PAGE_SIZE)),
                        ServedJson::session));
    }

    @GET
    @Path("/{id: .+}/messages")
    public void messages(
            @PathParam("id") String id,
            @Context UriInfo uri,
            @Context HttpServletRequest request,
            @Suspended AsyncResponse response) {
        QueryParameters query = QueryParameters.of(uri, "user", "subject", "cursor", "limit");
        User user = caller.user();
        responder.read(
                responder.suspended(user, request, response),
                () -> JsonResponses.page(
                        "messages",
                        services.sessions(user).messages(owner(query), id, query.page(QueryParameters.MAX_PAGE_SIZE)),
                        ServedJson::message));
    }

    @PATCH
    @Path("/{id: .+}")
    public void rename(@PathParam("id") String id, JsonFields body, @Context UriInfo uri) {
        services.sessions(caller.user())
                .rename(
                        owner(QueryParameters.of(uri, "user", "subject")),
                        id,
                        body.only("title").text("title"));
    }

    @DELETE
    @Path("/{id: .+}")
    public void delete(@PathParam("id") String id, @Context UriInfo uri) {
        services.sessions(caller.user()).delete(owner(QueryParameters.of(uri, "user", "subject")), id);
    }

    private static @Nullable UserName owner(QueryParameters query) {
        return query.text("user")
                .map(name -> new UserName(name, query.text("subject").orElse(null)))
                .orElse(null);
    }
}
