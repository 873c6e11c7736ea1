package dev.mortise.http.problem;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.api.Failure;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.spi.JsonProvider;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.Response.Status;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** A refusal over HTTP. Its message is the {@code detail}, which names the cause and the fix. */
public final class HttpProblem extends RuntimeException {
    public static final int UNPROCESSABLE = 422;

    public static final String MEDIA_TYPE = "application/problem+json";

    private static final long serialVersionUID = 1;
    private static final JsonProvider JSON = JsonProvider.provider();
    private static final Map<String, Integer> STATUS_OF_FAILURE = Map.of(
            Failure.INVALID, 400,
            Failure.FORBIDDEN, 403,
            Failure.NOT_FOUND, 404,
            Failure.CONFLICT, 409,
            Failure.KEY_REUSED, UNPROCESSABLE,
            Failure.OVERLOADED, 429,
            Failure.UNAVAILABLE, 503);

    private final int status;
    private final String code;
    private final Map<String, String> headers = new LinkedHashMap<>();
    private List<String> reasons = List.of();

    public HttpProblem(int status, String code, String detail) {
        super(detail, null, false, false);
        this.status = status;
        this.code = code;
    }

    public static HttpProblem invalid(String detail) {
        return new HttpProblem(400, Failure.INVALID, detail);
    }

    static HttpProblem of(Failure failure) {
        var problem =
                new HttpProblem(STATUS_OF_FAILURE.getOrDefault(failure.code(), 500), failure.code(), failure.getMessage());
        if (problem.status == 429 || problem.status == 503) {
            long millis = failure.retryAfter().orElse(Duration.ZERO).toMillis();
            return problem.withHeader(HttpHeaders.RETRY_AFTER, String.valueOf(Math.max(1, (millis + 999) / 1000)));
        }
        return problem;
    }

    /** A problem about which the container tells no more than its status. */
    public static HttpProblem of(int status, String detail) {
        return new HttpProblem(status, title(status).toLowerCase(Locale.ROOT).replace(' ', '_'), detail);
    }

    public static HttpProblem noSuchRoute() {
        return of(404, "No route has this path. /openapi describes the API.");
    }

    public HttpProblem withHeader(String name, String value) {
        headers.put(name, value);
        return this;
    }

    public HttpProblem withReasons(List<String> reasons) {
        this.reasons = List.copyOf(reasons);
        return this;
    }

    public int status() {
        return status;
    }

    public String code() {
        return code;
    }

    public String detail() {
        return String.valueOf(getMessage());
    }

    public Map<String, String> headers() {
        return headers;
    }

    public JsonObject toJson() {
        JsonObjectBuilder json = JSON.createObjectBuilder()
                .add("title", title(status))
                .add("status", status)
                .add("code", code)
                .add("detail", detail());
        return (reasons.isEmpty() ? json : json.add("reasons", JSON.createArrayBuilder(reasons))).build();
    }

    public Response toResponse() {
        Response.ResponseBuilder response = Response.status(status)
                .type(MEDIA_TYPE)
                .entity(toJson().toString().getBytes(UTF_8));
        headers.forEach(response::header);
        return response.build();
    }

    private static String title(int status) {
        Status known = Status.fromStatusCode(status);
        return known != null ? known.getReasonPhrase() : status == UNPROCESSABLE ? "Unprocessable Content" : "Error";
    }
}
