package dev.mortise.http.problem;

import dev.mortise.api.Failure;
import jakarta.ws.rs.NotAllowedException;
import jakarta.ws.rs.NotFoundException;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;
import java.util.TreeSet;
import java.util.concurrent.CompletionException;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Answers whatever is thrown under {@code /api}. An unexpected exception's text goes to the log alone. */
@Provider
public final class ProblemMapper implements ExceptionMapper<Throwable> {
    private static final Logger LOG = Logger.getLogger(ProblemMapper.class.getName());

    @Override
    public Response toResponse(Throwable thrown) {
        return explain(thrown).toResponse();
    }

    public static HttpProblem explain(Throwable thrown) {
        if (thrown instanceof CompletionException && thrown.getCause() != null) {
            return explain(thrown.getCause());
        }
        if (thrown instanceof HttpProblem problem) {
            return problem;
        }
        if (thrown instanceof Failure failure) {
            return HttpProblem.of(failure);
        }
        if (thrown instanceof NotFoundException) {
            return HttpProblem.noSuchRoute();
        }
        if (thrown instanceof NotAllowedException refusal) {
            String allowed =
                    String.join(", ", new TreeSet<>(refusal.getResponse().getAllowedMethods()));
            return HttpProblem.of(405, "This path takes only " + allowed + ".").withHeader(HttpHeaders.ALLOW, allowed);
        }
        if (thrown instanceof WebApplicationException refusal) {
            return HttpProblem.of(refusal.getResponse().getStatus(), String.valueOf(refusal.getMessage()));
        }
        LOG.log(Level.SEVERE, "A request failed: " + thrown, thrown);
        return new HttpProblem(500, Failure.UNEXPECTED, "The server failed unexpectedly. The cause is in its log.");
    }
}
