package dev.mortise.http.routes;
import dev.mortise.http.telemetry.TraceUrlTemplate;

import dev.mortise.http.output.JsonResponses;
import dev.mortise.http.output.JsonViews;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.json.JsonObjectBuilder;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;

/** Shows the settings that clients need. */
@Path("/server")
@ApplicationScoped
public class ServerRoutes {
    @Inject
    TraceUrlTemplate traceLink;

    @GET
    public Response get() {
        JsonObjectBuilder json = JsonViews.object().addNull("traceUrl");
        traceLink.template().ifPresent(url -> json.add("traceUrl", url));
        return JsonResponses.ok(json.build());
    }
}
