package dev.mortise.http.routes;

import dev.mortise.core.catalog.AgentDefinition;
import dev.mortise.core.catalog.Catalog;
import dev.mortise.core.engine.Engine;
import dev.mortise.http.input.QueryParameters;
import dev.mortise.http.output.JsonResponses;
import dev.mortise.http.security.CurrentUser;
import dev.mortise.http.security.VisibleAgents;
import dev.mortise.modules.Modules;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;
import java.util.List;

/** Lists the agents that the caller may run. An admin sees all of them, and what each is made of. */
@Path("/agents")
@ApplicationScoped
public class AgentRoutes {
    @Inject
    Modules modules;

    @Inject
    Engine engine;

    @Inject
    CurrentUser caller;

    @GET
    public Response list(@Context UriInfo uri) {
        Catalog catalog = modules.get();
        List<AgentDefinition> agents = VisibleAgents.visibleTo(caller.user(), catalog);
        return JsonResponses.pageOf(
                "agents", agents, agent -> engine.outline(catalog, agent.name()).summary(), uri);
    }

    @GET
    @Path("/{name}")
    public Response get(@PathParam("name") String name, @Context UriInfo uri) {
        caller.requireAdmin();
        QueryParameters.of(uri);
        return JsonResponses.ok(engine.outline(modules.get(), name).detail());
    }
}
