package dev.mortise.http.routes;

import dev.mortise.http.output.JsonResponses;
import dev.mortise.http.problem.HttpProblem;
import dev.mortise.http.security.CurrentUser;
import dev.mortise.modules.ModuleRefused;
import dev.mortise.modules.ModuleStatus;
import dev.mortise.modules.Modules;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.Response.Status;
import jakarta.ws.rs.core.UriInfo;
import java.io.InputStream;

/** Lists, installs and removes modules. Installing one runs its code, so all of it is for admins. */
@Path("/modules")
@ApplicationScoped
public class ModuleRoutes {
    @Inject
    Modules modules;

    @Inject
    CurrentUser caller;

    @GET
    public Response list(@Context UriInfo uri) {
        caller.requireAdmin();
        return JsonResponses.pageOf("modules", modules.list(), ModuleStatus::toJson, uri);
    }

    @POST
    public Response install(InputStream jar, @Context HttpHeaders headers) {
        caller.requireAdmin();
        MediaType type = headers.getMediaType();
        if (type != null && type.getType().equalsIgnoreCase("multipart")) {
            throw HttpProblem.of(415, "Send the JAR itself as the body, not a form: curl --data-binary @module.jar.");
        }
        try {
            return JsonResponses.with(
                            Status.CREATED, modules.install(jar, caller.user()).toJson())
                    .build();
        } catch (ModuleRefused refusal) {
            String detail = String.join("\n", refusal.reasons());
            throw (refusal.tooLarge()
                            ? new HttpProblem(413, "too_large", detail)
                            : new HttpProblem(HttpProblem.UNPROCESSABLE, "module_refused", detail))
                    .withReasons(refusal.reasons());
        }
    }

    @DELETE
    @Path("/{name}")
    public Response remove(@PathParam("name") String name) {
        modules.remove(name, caller.user());
        return Response.accepted().build();
    }
}
