package dev.mortise.http.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.AsyncEvent;
import jakarta.servlet.AsyncListener;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Writes a response with no thread of its own. A reader that falls too far behind is cut off. */
public final class NonBlockingOutput implements WriteListener, AsyncListener {
    private static final int MOST_BYTES_BEHIND = 16 << 20;
    private static final int PIECE = 16 << 10;

    private final AsyncContext context;
    private final Deque<ByteBuffer> queue = new ArrayDeque<>();
    private final CompletableFuture<Boolean> closed = new CompletableFuture<>();
    private final Lock lock = new ReentrantLock();
    private @Nullable ServletOutputStream out;
    private boolean listening;
    private long behind;
    private int flushesOwed;
    private boolean flushed;
    private boolean ending;

    public NonBlockingOutput(AsyncContext context) {
        this.context = context;
    }

    public NonBlockingOutput open() {
        context.setTimeout(0);
        context.addListener(this);
        return this;
    }

    /** Completes when the response has ended, or its reader has gone. */
    public CompletableFuture<Boolean> closed() {
        return closed;
    }

    /** Writes only if nothing else is being or waiting to be written, so that it never queues behind a stalled reader. */
    public void writeIfIdle(String text) {
        if (lock.tryLock()) {
            try {
                if (queue.isEmpty() && flushesOwed == 0) {
                    write(text, false);
                }
            } finally {
                lock.unlock();
            }
        }
    }

    public void write(String text, boolean last) {
        locked(() -> {
            if (behind > MOST_BYTES_BEHIND) {
                throw new IOException("The reader has stalled");
            }
            byte[] bytes = text.getBytes(UTF_8);
            if (!ending) {
                queue.add(ByteBuffer.wrap(bytes));
                behind += bytes.length;
                ending = last;
            }
            if (listening) {
                drain();
            } else {
                listening = true;
                context.getResponse().getOutputStream().setWriteListener(this);
            }
        });
    }

    @Override
    public void onWritePossible() {
        locked(() -> {
            out = context.getResponse().getOutputStream();
            drain();
        });
    }

    @Override
    public void onError(Throwable gone) {
        locked(this::close);
    }

    @Override
    public void onError(AsyncEvent gone) {
        locked(this::close);
    }

    @Override
    public void onTimeout(AsyncEvent never) {
        locked(this::close);
    }

    @Override
    public void onComplete(AsyncEvent event) {
        locked(() -> closed.complete(true));
    }

    @Override
    public void onStartAsync(AsyncEvent event) {}

    private void drain() throws IOException {
        ServletOutputStream stream = out;
        while (stream != null && stream.isReady()) {
            ByteBuffer next = queue.peek();
            if (next != null && !next.hasRemaining()) {
                queue.remove();
            } else if (next != null) {
                int length = Math.min(PIECE, next.remaining());
                stream.write(next.array(), next.arrayOffset() + next.position(), length);
                next.position(next.position() + length);
                behind -= length;
                // Liberty ignores a response's first flush.
                flushesOwed = flushed ? 1 : 2;
            } else if (flushesOwed > 0) {
                flushesOwed--;
                flushed = true;
                stream.flush();
            } else {
                if (ending) {
                    close();
                }
                return;
            }
        }
    }

    private void close() {
        queue.clear();
        if (closed.complete(true)) {
            try {
                context.complete();
            } catch (IllegalStateException alreadyEnded) {
                // The container has ended it, for a reader who has gone.
            }
        }
    }

    private interface Work {
        void run() throws IOException;
    }

    private void locked(Work work) {
        lock.lock();
        try {
            if (!closed.isDone()) {
                work.run();
            }
        } catch (IOException | IllegalStateException gone) {
            close();
        } finally {
            lock.unlock();
        }
    }
}
