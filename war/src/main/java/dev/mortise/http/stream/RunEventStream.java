package dev.mortise.http.stream;

import dev.mortise.api.Run;
import dev.mortise.api.RunEvent;
import dev.mortise.api.RunRequest;
import dev.mortise.api.Runs;
import dev.mortise.http.problem.HttpProblem;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * Sends one client a run's events, until the run ends or waits. While the client is behind, the run is not followed, and the
 * stream later catches up from the store. So a slow client misses only live events.
 */
public final class RunEventStream {
    static final int PAUSE_AT_BYTES = 1 << 20;

    private static final int EVENTS_PER_READ = 256;

    private final Runs runs;
    private final AsyncResponseWriter response;
    private final Executor storeReader;
    private volatile CompletableFuture<Run> subscription = new CompletableFuture<>();

    // The subscription and the reads of the store take turns with these.
    private String runId = "";
    private long lastSeq;
    private boolean missedLiveEvents;

    /** Ends a subscription from within its listener. */
    private static final class ClientBehindException extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    RunEventStream(Runs runs, AsyncResponseWriter response, Executor storeReader) {
        this.runs = runs;
        this.response = response;
        this.storeReader = storeReader;
        var unused = response.closed().thenRun(() -> subscription.cancel(false));
    }

    /** Starts a run, and sends its events from the first. */
    public void start(RunRequest request) {
        try {
            watch(runs.stream(request, this::send));
        } catch (RuntimeException e) {
            onFailure(e);
        }
    }

    /** Sends the events after a sequence number. */
    public void follow(String id, long afterSeq) {
        runId = id;
        lastSeq = afterSeq;
        scheduleCatchUp();
    }

    private void scheduleCatchUp() {
        storeReader.execute(this::catchUp);
    }

    /** One page at a time, so that streams take turns. */
    private void catchUp() {
        if (response.closed().isDone()) {
            return;
        }
        try {
            List<RunEvent> page = runs.events(runId, lastSeq, EVENTS_PER_READ);
            page.forEach(this::send);
            if (page.size() == EVENTS_PER_READ) {
                scheduleCatchUp();
            } else {
                watch(runs.follow(runId, lastSeq, this::send));
            }
        } catch (RuntimeException e) {
            onFailure(e);
        }
    }

    private void watch(CompletableFuture<Run> following) {
        subscription = following;
        if (response.closed().isDone()) {
            following.cancel(false);
            return;
        }
        response.beginStream();
        var unused = following.whenComplete((run, thrown) -> {
            if (thrown == null) {
                response.end();
            } else {
                onFailure(thrown);
            }
        });
    }

    private void send(RunEvent event) {
        runId = event.runId();
        if (response.backlog() >= PAUSE_AT_BYTES) {
            missedLiveEvents = true;
            throw new ClientBehindException();
        }
        if (event.seq() > 0) {
            lastSeq = event.seq();
            missedLiveEvents = false;
        }
        // Text after a gap would mislead, and the next stored event has all of it.
        if (!missedLiveEvents) {
            response.send(event.type(), event.seq(), event.data());
        }
    }

    private void onFailure(Throwable thrown) {
        if (thrown instanceof ClientBehindException) {
            response.whenDrained(this::scheduleCatchUp);
        } else if (!response.closed().isDone()) {
            response.fail(HttpProblem.from(thrown));
        }
    }
}
