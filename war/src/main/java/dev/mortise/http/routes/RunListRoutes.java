package dev.mortise.http.routes;

import dev.mortise.api.Run;
import dev.mortise.core.engine.Engine;
import dev.mortise.core.engine.RunJson;
import dev.mortise.core.journal.RunFilter;
import dev.mortise.http.input.QueryParameters;
import dev.mortise.http.output.JsonResponses;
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

/** Lists and erases runs. */
@Path("/runs")
@ApplicationScoped
public class RunListRoutes {
    @Inject
    Engine engine;

    @Inject
    CurrentUser caller;

    @GET
    public Response list(@Context UriInfo uri) {
        QueryParameters query =
                QueryParameters.of(uri, "status", "agent", "sessionId", "user", "subject", "module", "since", "cursor", "limit");
        var filter = new RunFilter(
                query.choice("status", Run.Status.class).orElse(null),
                query.text("agent").orElse(null),
                query.text("sessionId").orElse(null),
                query.text("user").orElse(null),
                query.text("subject").orElse(null),
                query.text("module").orElse(null),
                query.time("since").orElse(null));
        return JsonResponses.page(
                "runs", engine.archive(caller.user()).runs(filter, query.page(QueryParameters.USUAL_PAGE)), RunJson::of);
    }

    @DELETE
    @Path("/{id}")
    public void delete(@PathParam("id") String id) {
        engine.archive(caller.user()).deleteRun(id);
    }
}
