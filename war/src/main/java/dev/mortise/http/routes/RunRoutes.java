package dev.mortise.http.routes;

import dev.mortise.api.Failure;
import dev.mortise.api.Run;
import dev.mortise.api.RunEvent;
import dev.mortise.api.Runs;
import dev.mortise.core.engine.RunJson;
import dev.mortise.core.journal.Page;
import dev.mortise.http.input.JsonFields;
import dev.mortise.http.input.QueryParameters;
import dev.mortise.http.input.RunRequestParser;
import dev.mortise.http.output.EventStreams;
import dev.mortise.http.output.JsonResponses;
import dev.mortise.http.output.JsonViews;
import dev.mortise.http.security.CurrentUser;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.PathParam;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.container.AsyncResponse;
import jakarta.ws.rs.container.Suspended;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.Response.Status;
import jakarta.ws.rs.core.UriInfo;
import jakarta.ws.rs.sse.Sse;
import jakarta.ws.rs.sse.SseEventSink;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Starts, reads and steers runs. */
@Path("/runs")
@ApplicationScoped
public class RunRoutes {
    private static final int DEFAULT_WAIT_SECONDS = 60;

    @Inject
    Runs everyonesRuns;

    @Inject
    CurrentUser caller;

    @Inject
    RunLongPoll settling;

    @Inject
    EventStreams streams;

    @POST
    @Produces(MediaType.APPLICATION_JSON)
    public void start(
            JsonFields body, @Context HttpHeaders headers, @Context UriInfo uri, @Suspended AsyncResponse response) {
        Duration wait = QueryParameters.of(uri, "wait").waitOr(DEFAULT_WAIT_SECONDS);
        settling.answer(response, runs(), runs().start(RunRequestParser.of(body, headers)), wait, accepted(uri));
    }

    @POST
    @Produces(MediaType.SERVER_SENT_EVENTS)
    public void startAndStream(
            JsonFields body,
            @Context HttpHeaders headers,
            @Context UriInfo uri,
            @Context SseEventSink sink,
            @Context Sse sse) {
        QueryParameters.of(uri, "wait");
        streams.serve(sink, sse, listener -> runs().stream(RunRequestParser.of(body, headers), listener));
    }

    @GET
    @Path("/{id}")
    public void get(@PathParam("id") String id, @Context UriInfo uri, @Suspended AsyncResponse response) {
        answer(
                response,
                uri,
                () -> runs().find(id)
                        .orElseThrow(() -> Failure.permanent(Failure.NOT_FOUND, "There is no run '" + id + "'.")));
    }

    @GET
    @Path("/{id}/events")
    @Produces(MediaType.APPLICATION_JSON)
    public Response events(@PathParam("id") String id, @Context UriInfo uri) {
        QueryParameters query = QueryParameters.of(uri, "after", "limit");
        int limit = query.limitOr(QueryParameters.LARGEST_PAGE);
        List<RunEvent> events = runs().events(id, query.after(null), limit + 1);
        Optional<String> next = events.size() > limit
                ? Optional.of(String.valueOf(events.get(limit - 1).seq()))
                : Optional.empty();
        return JsonResponses.page("events", new Page<>(events.stream().limit(limit).toList(), next), JsonViews::event);
    }

    @GET
    @Path("/{id}/events")
    @Produces(MediaType.SERVER_SENT_EVENTS)
    public void follow(
            @PathParam("id") String id,
            @HeaderParam(HttpHeaders.LAST_EVENT_ID_HEADER) @Nullable String lastEventId,
            @Context UriInfo uri,
            @Context SseEventSink sink,
            @Context Sse sse) {
        long after = QueryParameters.of(uri, "after").after(lastEventId);
        streams.serve(sink, sse, listener -> runs().follow(id, after, listener));
    }

    @POST
    @Path("/{id}/waits/{waitId: .+}")
    public void answerWait(
            @PathParam("id") String id,
            @PathParam("waitId") String waitId,
            JsonFields body,
            @Context UriInfo uri,
            @Suspended AsyncResponse response) {
        answer(
                response,
                uri,
                () -> runs().answer(id, waitId, body.only("answer").value("answer")));
    }

    @POST
    @Path("/{id}/cancel")
    public void cancel(@PathParam("id") String id, @Context UriInfo uri, @Suspended AsyncResponse response) {
        answer(response, uri, () -> runs().cancel(id));
    }

    @POST
    @Path("/{id}/retry")
    public void retry(@PathParam("id") String id, @Context UriInfo uri, @Suspended AsyncResponse response) {
        answer(response, uri, () -> runs().retry(id));
    }

    @POST
    @Path("/{id}/fork")
    public void fork(@PathParam("id") String id, JsonFields body, @Context UriInfo uri, @Suspended AsyncResponse response) {
        Duration wait = QueryParameters.of(uri, "wait").waitOr(0);
        settling.answer(
                response, runs(), runs().fork(id, body.only("afterSeq").wholeNumber("afterSeq")), wait, accepted(uri));
    }

    private Runs runs() {
        return everyonesRuns.as(caller.user());
    }

    /** Acts only once the query has been found right. */
    private void answer(AsyncResponse response, UriInfo uri, Supplier<Run> action) {
        Duration wait = QueryParameters.of(uri, "wait").waitOr(0);
        settling.answer(response, runs(), action.get(), wait, run -> JsonResponses.ok(RunJson.of(run)));
    }

    private static Function<Run, Response> accepted(UriInfo uri) {
        String base = uri.getBaseUri().getRawPath();
        String runs = base + (base.endsWith("/") ? "runs/" : "/runs/");
        return run -> JsonResponses.with(RunLongPoll.hasSettled(run) ? Status.OK : Status.ACCEPTED, RunJson.of(run))
                .header(HttpHeaders.LOCATION, runs + run.id())
                .build();
    }
}
