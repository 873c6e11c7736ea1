package dev.mortise.models.common.http;

import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpResponse;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A response's body as a stream, for the thread that made it to read. Unlike the JDK's own, it has an idle timeout and
 * a size limit, and a read ends on an interrupt on Java 17 too. Closing it early closes the connection.
 */
public final class ResponseBodyStream extends InputStream implements HttpResponse.BodySubscriber<InputStream> {
    /** Queued last, and told from received buffers by its identity. */
    private static final List<ByteBuffer> ENDED = List.of(ByteBuffer.allocate(0));

    private static final int BUFFERS_AHEAD = 4;
    private static final Duration WAIT_FOR_USAGE = Duration.ofSeconds(5);
    private static final long MILLIS_FOR_END = 100;

    private final BlockingQueue<List<ByteBuffer>> arrived = new LinkedBlockingQueue<>();
    private final CompletableFuture<Flow.Subscription> subscription = new CompletableFuture<>();
    private final long limit;
    private final Duration idleTimeout;
    private boolean onlyUsageLeft;
    private @Nullable Thread reader = Thread.currentThread();
    private volatile boolean failed;
    private volatile boolean complete;
    private Iterator<ByteBuffer> buffers = Collections.emptyIterator();
    private ByteBuffer current = ByteBuffer.allocate(0);
    private boolean exhausted;
    private long count;

    /** The reply did not come to its end. Parsers throw other kinds of {@link IOException} for what they cannot read. */
    public static final class Broken extends IOException {
        private static final long serialVersionUID = 1;

        Broken(String how) {
            super(how);
        }
    }

    /** @param idleTimeout zero for none */
    ResponseBodyStream(Duration idleTimeout, long limit) {
        this.idleTimeout = idleTimeout;
        this.limit = limit;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (length == 0) {
            return 0;
        }
        while (!current.hasRemaining()) {
            if (buffers.hasNext()) {
                current = buffers.next();
            } else if (!receive()) {
                return -1;
            }
        }
        int taken = Math.min(length, current.remaining());
        current.get(into, offset, taken);
        count += taken;
        if (count > limit) {
            throw ReplySizeLimit.exceeded(limit);
        }
        return taken;
    }

    /** Starts counting anew, so that the limit applies to each event of a stream. */
    void renewLimit() {
        count = 0;
    }

    /** Says whether all that can still come is the usage, which is not worth a long wait. */
    void expectOnlyUsage(boolean onlyUsageLeft) {
        this.onlyUsageLeft = onlyUsageLeft;
    }

    /** Gives the server a moment to end the body, so that the connection can serve another call. */
    void awaitEnd() {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(MILLIS_FOR_END);
        try {
            while (!complete && deadline - System.nanoTime() > 0) {
                arrived.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** Ends the call from another thread. Until the headers have come, only an interrupt makes the client hang up. */
    synchronized void abort() {
        if (reader != null) {
            reader.interrupt();
        }
    }

    @Override
    public void close() {
        boolean subscribed;
        synchronized (this) {
            reader = null;
            subscribed = subscription.isDone();
        }
        if (subscribed && !complete) {
            subscription.join().cancel();
        }
    }

    @Override
    public CompletionStage<InputStream> getBody() {
        return CompletableFuture.completedFuture(this);
    }

    @Override
    public void onSubscribe(Flow.Subscription given) {
        boolean closed;
        synchronized (this) {
            subscription.complete(given);
            closed = reader == null;
        }
        if (closed) {
            given.cancel();
        } else {
            given.request(BUFFERS_AHEAD);
        }
    }

    @Override
    public void onNext(List<ByteBuffer> received) {
        arrived.add(received);
    }

    @Override
    public void onError(Throwable cause) {
        failed = true;
        arrived.add(ENDED);
    }

    @Override
    public void onComplete() {
        complete = true;
        arrived.add(ENDED);
    }

    @SuppressWarnings("ReferenceEquality")
    private boolean receive() throws IOException {
        if (!exhausted) {
            Duration timeout = onlyUsageLeft ? WAIT_FOR_USAGE : idleTimeout;
            List<ByteBuffer> next = poll(timeout.isZero() ? Long.MAX_VALUE : TimeUnit.NANOSECONDS.convert(timeout));
            if (next == null) {
                throw new Broken("it sent nothing for " + idleTimeout + ", the model's idle-timeout");
            }
            exhausted = next == ENDED;
            buffers = next.iterator();
            if (!complete) {
                subscription.join().request(1);
            }
        }
        if (exhausted && failed) {
            throw new Broken("the connection broke in mid-reply");
        }
        return !exhausted;
    }

    private @Nullable List<ByteBuffer> poll(long nanos) throws Broken {
        try {
            return arrived.poll(nanos, TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Broken("the call was aborted");
        }
    }
}
