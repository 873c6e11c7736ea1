package dev.mortise.http.routes;

import dev.mortise.core.service.AgentDirectory;
import dev.mortise.core.service.Services;
import dev.mortise.http.input.QueryParameters;
import dev.mortise.http.output.JsonResponses;
import dev.mortise.http.security.CurrentUser;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.UriInfo;

/** Lists the agents that the caller may run. An admin sees all of them, and what each is made of. */
@Path("/agents")
@ApplicationScoped
public class AgentRoutes {

    @Inject
    Services services;

    @Inject
    CurrentUser caller;

    @GET
    public Response list(@Context UriInfo uri) {
        AgentDirectory agents = services.agents(caller.user());
        return JsonResponses.pageOf("agents", agents.list(), agent -> agents.listEntry(agent.name()), uri);
    }

    @GET
    @Path("/{name}")
    public Response get(@PathParam("name") String name, @Context UriInfo uri) {
        QueryParameters.of(uri);
        return JsonResponses.ok(services.agents(caller.user()).detail(name));
    }
}
