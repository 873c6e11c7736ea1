package dev.mortise.http.routes;

import dev.mortise.api.User;
import dev.mortise.core.service.Services;
import dev.mortise.core.service.data.StatisticsQuery;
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
import java.time.ZoneOffset;

/** Shows admins the runs, failures, times, tokens and cost of the last hours or days. */
@Path("/statistics")
@ApplicationScoped
public class StatisticsRoutes {
    private static final int MOST_PERIODS = 400;

    @Inject
    Services services;

    @Inject
    CurrentUser caller;

    @Inject
    JsonResponder responder;

    @GET
    public void get(@Context UriInfo uri, @Context HttpServletRequest request, @Suspended AsyncResponse response) {
        QueryParameters parameters = QueryParameters.of(uri, "by", "per", "periods", "zone", "agent");
        var query = new StatisticsQuery(
                parameters.choice("by", StatisticsQuery.Grouping.class).orElse(StatisticsQuery.Grouping.AGENT),
                parameters.choice("per", StatisticsQuery.Period.class).orElse(StatisticsQuery.Period.HOUR),
                parameters.number("periods", 1, MOST_PERIODS).orElse(24L).intValue(),
                parameters.zone("zone").orElse(ZoneOffset.UTC),
                parameters.text("agent").orElse(null));
        User user = caller.user();
        responder.read(
                responder.suspended(user, request, response),
                () -> JsonResponses.ok(services.statistics(user).of(query)));
    }
}
