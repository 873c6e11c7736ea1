package dev.mortise.http.routes;

import dev.mortise.core.service.ServedJson;
import dev.mortise.core.service.Services;
import dev.mortise.http.input.QueryParameters;
import dev.mortise.http.output.JsonResponses;
import dev.mortise.http.security.CurrentUser;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;

/** Lists the waits that the caller may answer. */
@Path("/waits")
@ApplicationScoped
public class WaitRoutes {
    @Inject
    Services services;

    @Inject
    CurrentUser caller;

    @GET
    public Response list(@Context UriInfo uri) {
        QueryParameters query = QueryParameters.of(uri, "cursor", "limit");
        return JsonResponses.page(
                "waits",
                services.queries(caller.user()).waits(query.page(QueryParameters.DEFAULT_PAGE_SIZE)),
                ServedJson::listedWait);
    }
}
