package dev.mortise.http.routes;

import static dev.mortise.http.output.JsonObjects.object;

import dev.mortise.api.Runs;
import dev.mortise.core.service.Services;
import dev.mortise.http.input.JsonFields;
import dev.mortise.http.output.JsonResponses;
import dev.mortise.http.security.CurrentUser;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.json.JsonValue;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.core.Response;
import org.jspecify.annotations.Nullable;

/** Lets the outside world answer a question by its correlation key. */
@Path("/signals")
@ApplicationScoped
public class SignalRoutes {
    @Inject
    Services services;

    @Inject
    CurrentUser caller;

    @POST
    @Path("/{key: .+}")
    public Response signal(
            @PathParam("key") String key,
            @HeaderParam("Idempotency-Key") @Nullable String idempotencyKey,
            JsonFields body) {
        Runs own = services.runs(caller.user());
        JsonValue answer = body.only("answer").value("answer");
        boolean delivered = idempotencyKey == null ? own.signal(key, answer) : own.signal(key, answer, idempotencyKey);
        return JsonResponses.ok(object("delivered", delivered));
    }

    @DELETE
    @Path("/{key: .+}")
    public Response withdraw(@PathParam("key") String key) {
        return JsonResponses.ok(
                object("withdrawn", services.erasure(caller.user()).withdrawSignals(key)));
    }
}
