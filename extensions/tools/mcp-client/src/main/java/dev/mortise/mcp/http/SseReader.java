package dev.mortise.mcp.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.mcp.protocol.RequestFailure;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads server-sent events, and never holds more than a limit's bytes of one. */
public final class SseReader {
    private final InputStream in;
    private final int limit;
    private int previous;
    private int bytesInEvent;
    private boolean inLine;
    private boolean skipping;
    private String lastId = "";
    private long retryMillis = 1000;

    public record Event(String name, String data) {}

    SseReader(InputStream in, int limit) {
        this.in = new BufferedInputStream(in);
        this.limit = limit;
    }

    /**
     * @return null at the end
     * @throws RequestFailure as soon as an event is past the limit; the next call goes on after that event
     */
    @Nullable
    public Event next() throws RequestFailure, IOException {
        String name = "";
        String id = lastId;
        List<String> data = new ArrayList<>();
        for (String line = line(); line != null; line = line()) {
            if (line.isEmpty()) {
                lastId = id;
                return new Event(name.isEmpty() ? "message" : name, String.join("\n", data));
            }
            String[] field = line.replaceFirst("^\uFEFF", "").split(": ?", 2);
            String value = field.length == 2 ? field[1] : "";
            switch (field[0]) {
                case "event" -> name = value;
                case "data" -> data.add(value);
                case "id" -> id = value;
                case "retry" -> retryMillis = value.matches("\\d{1,9}") ? Long.parseLong(value) : retryMillis;
                // A server may send nothing but comments for days.
                case "" -> bytesInEvent = data.isEmpty() ? 0 : bytesInEvent;
                default -> {}
            }
        }
        return null;
    }

    /** Names the place from which the server can go on; empty if it cannot. */
    public String lastId() {
        return lastId;
    }

    /** How long the server wants its client to wait before that. */
    public long retryMillis() {
        return retryMillis;
    }

    /** Starts from what an earlier stream of the same events has said. */
    public SseReader after(SseReader earlier) {
        lastId = earlier.lastId;
        retryMillis = earlier.retryMillis;
        return this;
    }

    private @Nullable String line() throws RequestFailure, IOException {
        var line = new ByteArrayOutputStream();
        for (int next = in.read(); next >= 0; next = in.read()) {
            boolean secondHalf = previous == '\r' && next == '\n';
            previous = next;
            if (next != '\r' && next != '\n') {
                inLine = true;
                keep(next, line);
            } else if (!secondHalf && endLine()) {
                return line.toString(UTF_8);
            }
        }
        return null;
    }

    private void keep(int next, ByteArrayOutputStream line) throws RequestFailure {
        if (skipping) {
            return;
        }
        if (++bytesInEvent > limit) {
            skipping = true;
            throw new RequestFailure(RequestFailure.Kind.TOO_LARGE, "its answer is too large");
        }
        line.write(next);
    }

    /** @return whether the line is to be read */
    private boolean endLine() {
        boolean read = !skipping;
        if (!inLine) {
            bytesInEvent = 0;
            skipping = false;
        }
        inLine = false;
        return read;
    }
}
