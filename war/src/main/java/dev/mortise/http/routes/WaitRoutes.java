package dev.mortise.http.routes;

import dev.mortise.api.User;
import dev.mortise.core.service.Services;
import dev.mortise.http.input.QueryParameters;
import dev.mortise.http.output.JsonResponder;
import dev.mortise.http.output.JsonResponses;
import dev.mortise.http.security.CurrentUser;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.container.AsyncResponse;
import jakarta.ws.rs.container.Suspended;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.UriInfo;
import java.util.function.Function;

/** Lists the waits that the caller may answer. */
@Path("/waits")
@ApplicationScoped
public class WaitRoutes {
    @Inject
    Services services;

    @Inject
    CurrentUser caller;

    @Inject
    JsonResponder responder;

    @GET
    public void list(@Context UriInfo uri, @Context HttpServletRequest request, @Suspended AsyncResponse response) {
        QueryParameters query = QueryParameters.of(uri, "cursor", "limit");
        User user = caller.user();
        responder.read(
                responder.suspended(user, request, response),
                () -> JsonResponses.page(
                        "waits",
                        services.queries(user).waits(query.page(QueryParameters.DEFAULT_PAGE_SIZE)),
                        Function.identity()));
    }
}
