package dev.mortise.http.routes;

import dev.mortise.core.service.ServedJson;
import dev.mortise.core.service.Services;
import dev.mortise.core.service.data.Page;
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

/** Shows admins who approved, erased, exported and installed what. */
@Path("/audit")
@ApplicationScoped
public class AuditRoutes {
    @Inject
    Services services;

    @Inject
    CurrentUser caller;

    @GET
    public Response list(@Context UriInfo uri) {
        Page.Request page = QueryParameters.of(uri, "cursor", "limit").page(QueryParameters.DEFAULT_PAGE_SIZE);
        return JsonResponses.page("entries", services.queries(caller.user()).audit(page), ServedJson::auditEntry);
    }
}
