package dev.mortise.http.stream;

import dev.mortise.api.User;
import dev.mortise.http.limits.FairSemaphore;
import dev.mortise.http.problem.HttpProblem;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import java.io.OutputStream;
import java.util.function.Consumer;

/** Sends files that are made as fast as the client reads them. Each holds one of the server's threads, so there are only a few at once. */
@ApplicationScoped
public class Downloads {
    private final FairSemaphore places = new FairSemaphore(4);

    public Response json(User reader, String fileName, Consumer<OutputStream> content) {
        StreamingOutput body = out -> {
            try (var unused = places.tryAcquire(reader.id(), 1)
                    .orElseThrow(() -> HttpProblem.overloaded("Too many exports are under way."))) {
                content.accept(out);
            }
        };
        return Response.ok(body, MediaType.APPLICATION_JSON_TYPE)
                .header(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=\"" + fileName + "\"")
                .build();
    }
}
