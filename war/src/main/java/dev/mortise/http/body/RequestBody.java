package dev.mortise.http.body;

import dev.mortise.http.limits.FairSemaphore.Permit;
import dev.mortise.http.problem.HttpProblem;
import jakarta.servlet.ServletRequest;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A request's body, or why it was refused, with the permits that count it until its route has returned. */
public final class RequestBody {
    static final String ATTRIBUTE = RequestBody.class.getName();

    private final List<Permit> permits = new ArrayList<>();
    private byte[] bytes = new byte[0];
    private int length;
    private @Nullable HttpProblem refusal;
    private boolean released;

    RequestBody() {}

    /**
     * The JSON that was sent with the request; empty if there was none.
     *
     * @throws HttpProblem if it was refused, which each protocol says in its own form
     */
    public static ByteBuffer of(ServletRequest request) {
        return request.getAttribute(ATTRIBUTE) instanceof RequestBody body ? body.content() : ByteBuffer.allocate(0);
    }

    synchronized int length() {
        return length;
    }

    /** @param most the length that the body cannot pass */
    synchronized void append(byte[] more, int count, int most) {
        if (length + count > bytes.length) {
            bytes = Arrays.copyOf(bytes, (int) Math.min(most, 2L * (length + count)));
        }
        System.arraycopy(more, 0, bytes, length, count);
        length += count;
    }

    void hold(Permit permit) {
        synchronized (this) {
            if (!released) {
                permits.add(permit);
                return;
            }
        }
        permit.close();
    }

    /** The first reason counts. */
    void refuse(HttpProblem reason) {
        synchronized (this) {
            if (refusal == null) {
                refusal = reason;
            }
        }
        release();
    }

    synchronized boolean isRefused() {
        return refusal != null;
    }

    void release() {
        List<Permit> held;
        synchronized (this) {
            released = true;
            bytes = new byte[0];
            length = 0;
            held = List.copyOf(permits);
            permits.clear();
        }
        held.forEach(Permit::close);
    }

    synchronized ByteBuffer content() {
        if (refusal != null) {
            throw refusal;
        }
        return ByteBuffer.wrap(bytes, 0, length);
    }
}
