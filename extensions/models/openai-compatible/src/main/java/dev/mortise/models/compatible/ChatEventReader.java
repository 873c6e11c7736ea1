package dev.mortise.models.compatible;

import dev.mortise.models.common.json.JsonNestingScanner;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.StringWriter;

/** Reads a reply that is either server-sent events or one JSON document. Its start decides, since content types lie. */
final class ChatEventReader {
    private static final int BYTE_ORDER_MARK = 0xFEFF;
    private static final int STRAY_CHARACTERS = 4096;

    private final BufferedReader reader;
    private final StringBuilder stray = new StringBuilder();
    private String type = "";
    private String data = "";
    private boolean sawNone = true;

    ChatEventReader(BufferedReader reader) {
        this.reader = reader;
    }

    /** Skips the white space with which some servers keep a connection alive, and looks at what follows. */
    boolean isDocument() throws IOException {
        int first;
        do {
            reader.mark(1);
            first = reader.read();
        } while (first == BYTE_ORDER_MARK || Character.isWhitespace(first));
        reader.reset();
        return first == '{' || first == '[';
    }

    String document() throws IOException {
        var text = new StringWriter();
        reader.transferTo(text);
        return text.toString();
    }

    /** Moves to the next event that has data, be it the last with no blank line after it. */
    boolean next() throws IOException {
        var lines = new StringBuilder();
        type = "";
        for (String line = reader.readLine(); line != null; line = reader.readLine()) {
            if (line.isEmpty() && !lines.isEmpty()) {
                break;
            } else if (line.isEmpty()) {
                type = "";
            } else if (line.startsWith("data:")) {
                if (addData(lines, line.substring("data:".length()).strip())) {
                    break;
                }
            } else if (line.startsWith("event:")) {
                type = line.substring("event:".length()).strip();
            } else if (line.startsWith("error:") || line.startsWith("{")) {
                // Some servers break the framing to report an error.
                type = "error";
                lines.append(line.startsWith("{") ? line : line.substring("error:".length()));
            } else if (type.equals("error")) {
                lines.append(line);
            } else if (stray.length() < STRAY_CHARACTERS && !line.startsWith(":")) {
                stray.append(line).append(' ');
            }
        }
        data = lines.toString();
        sawNone &= data.isEmpty();
        return !data.isEmpty();
    }

    String data() {
        return data;
    }

    boolean isDone() {
        return data.equals("[DONE]");
    }

    boolean isError() {
        return type.equals("error");
    }

    boolean sawNone() {
        return sawNone;
    }

    /** The first of the text that belonged to no event, such as a web page. */
    String stray() {
        return stray.toString();
    }

    /** Returns whether the event is whole, which it is at a line that holds all of a chunk: some omit the blank line. */
    private boolean addData(StringBuilder lines, String value) {
        boolean first = lines.isEmpty();
        if (type.equals("ping") || value.isEmpty()) {
            return false;
        }
        lines.append(first ? "" : "\n").append(value);
        return first
                && (value.equals("[DONE]")
                        || new JsonNestingScanner().scan(value).isClosed());
    }
}
