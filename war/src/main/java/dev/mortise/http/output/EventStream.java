package dev.mortise.http.output;

import dev.mortise.api.RunEvent;
import dev.mortise.http.problem.HttpProblem;
import jakarta.ws.rs.sse.OutboundSseEvent;
import jakarta.ws.rs.sse.Sse;
import jakarta.ws.rs.sse.SseEventSink;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** One client's server-sent events. A write blocks while the client does not read, and throws once it has gone. */
final class EventStream {
    private final SseEventSink sink;
    private final Sse sse;
    private final ReentrantLock writing = new ReentrantLock();

    EventStream(SseEventSink sink, Sse sse) {
        this.sink = sink;
        this.sse = sse;
    }

    void send(RunEvent event) {
        OutboundSseEvent.Builder frame =
                sse.newEventBuilder().name(event.type()).data(event.data().toString());
        write(event.seq() == 0 ? frame : frame.id(String.valueOf(event.seq())));
    }

    /** Keeps proxies from closing an idle stream, and finds out that a client has gone. */
    void beat() {
        if (writing.tryLock()) {
            try {
                write(sse.newEventBuilder().comment("heartbeat"));
            } finally {
                writing.unlock();
            }
        }
    }

    void end(@Nullable Throwable failure) {
        try (sink) {
            if (failure != null && !(failure instanceof CancellationException) && !sink.isClosed()) {
                write(sse.newEventBuilder()
                        .name("error")
                        .data(HttpProblem.from(failure).toJson().toString()));
            }
        }
    }

    private void write(OutboundSseEvent.Builder frame) {
        writing.lock();
        try {
            sink.send(frame.build()).toCompletableFuture().join();
        } catch (CompletionException | IllegalStateException e) {
            sink.close();
            throw (CancellationException) new CancellationException("The client has gone").initCause(e);
        } finally {
            writing.unlock();
        }
    }
}
