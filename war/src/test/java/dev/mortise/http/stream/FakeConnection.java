package dev.mortise.http.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import jakarta.servlet.AsyncContext;
import jakarta.servlet.ServletOutputStream;
import jakarta.servlet.WriteListener;
import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Proxy;
import java.util.function.Function;

/** A container's side of one response, whose client reads only when it is told to. */
final class FakeConnection extends ServletOutputStream {
    private final ByteArrayOutputStream received = new ByteArrayOutputStream();
    private WriteListener listener;
    private long room;
    boolean completed;

    private final HttpServletResponse response =
            fake(HttpServletResponse.class, method -> method.equals("getOutputStream") ? this : null);

    final AsyncContext context = fake(AsyncContext.class, method -> {
        completed |= method.equals("complete");
        return method.equals("getResponse") ? response : null;
    });

    /** @param answers by the name of the method */
    static <T> T fake(Class<T> type, Function<String, Object> answers) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, arguments) -> answers.apply(method.getName())));
    }

    void read(long bytes) {
        room = bytes;
        try {
            listener.onWritePossible();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void drop() {
        listener.onError(new IOException("Connection reset"));
    }

    String text() {
        return received.toString(UTF_8);
    }

    @Override
    public boolean isReady() {
        return room > 0;
    }

    @Override
    public void setWriteListener(WriteListener listener) {
        this.listener = listener;
    }

    @Override
    public void write(int b) {
        write(new byte[] {(byte) b}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) {
        if (!isReady()) {
            throw new AssertionError("This write would block");
        }
        room -= length;
        received.write(bytes, from, length);
    }
}
