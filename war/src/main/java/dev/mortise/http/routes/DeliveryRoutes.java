package dev.mortise.http.routes;

import dev.mortise.core.service.Deliveries;
import dev.mortise.core.service.Services;
import dev.mortise.core.service.data.Delivery;
import dev.mortise.http.input.QueryParameters;
import dev.mortise.http.output.JsonObjects;
import dev.mortise.http.output.JsonResponses;
import dev.mortise.http.security.CurrentUser;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.util.function.Function;

/** Lets the operator see the deliveries of events, and send them again. */
@Path("/deliveries")
@ApplicationScoped
public class DeliveryRoutes {
    @Inject
    Services services;

    @Inject
    CurrentUser caller;

    @GET
    public Response list(@Context UriInfo uri) {
        QueryParameters query = QueryParameters.of(uri, "receiver", "status", "cursor", "limit");
        return JsonResponses.page(
                "deliveries",
                deliveries()
                        .list(
                                query.text("receiver").orElse(null),
                                query.choice("status", Delivery.Status.class).orElse(null),
                                query.page(QueryParameters.DEFAULT_PAGE_SIZE)),
                Function.identity());
    }

    @POST
    @Path("/retry")
    public Response retryFailed(@Context UriInfo uri) {
        String receiver = QueryParameters.of(uri, "receiver").text("receiver").orElse(null);
        return JsonResponses.ok(JsonObjects.object("retried", deliveries().sendFailedAgain(receiver)));
    }

    @POST
    @Path("/{id}/retry")
    public void retry(@PathParam("id") String id) {
        deliveries().sendAgain(id);
    }

    private Deliveries deliveries() {
        return services.deliveries(caller.user());
    }
}
