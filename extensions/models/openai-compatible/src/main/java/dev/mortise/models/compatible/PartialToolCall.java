package dev.mortise.models.compatible;

import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolSpec;
import dev.mortise.models.common.json.JsonNestingScanner;
import dev.mortise.models.common.json.ToolArgumentParser;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.util.List;

/** One tool call, as far as it has arrived. */
final class PartialToolCall {

    private final StringBuilder arguments = new StringBuilder();
    private JsonNestingScanner nesting = new JsonNestingScanner();
    private String id = "";
    private String name = "";
    private JsonObject extra = JsonValue.EMPTY_JSON_OBJECT;
    private boolean namedAgain;

    /** Whether a fragment that may belong to this call does, rather than beginning the next one. */
    boolean isContinuedBy(ToolCallAssembler.Fragment next, List<ToolSpec> tools) {
        boolean otherId = !id.isEmpty() && !next.id().isEmpty() && !next.id().equals(id);
        if (next.name().isEmpty()) {
            return !((otherId || namedAgain)
                    && hasAllArguments()
                    && !next.arguments().isBlank());
        }
        if (otherId) {
            return false;
        }
        if (name.isEmpty()) {
            return true;
        }
        if (!next.name().equals(name)) {
            return arguments.isEmpty()
                    && tools.stream().anyMatch(tool -> tool.name().startsWith(name + next.name()));
        }
        if (hasAllArguments()) {
            // The call said again, in a closing chunk. Only an index and an id together tell that from a second call.
            return !next.index().isEmpty()
                    && !next.id().isEmpty()
                    && (next.arguments().isBlank() || repeats(next));
        }
        return !arguments.isEmpty()
                || !next.arguments().isEmpty()
                || (!next.index().isEmpty() && !next.id().isEmpty());
    }

    /** The call that a fragment begins when it does not continue this one. This one may have taken its opening. */
    PartialToolCall successor(ToolCallAssembler.Fragment next) {
        var successor = new PartialToolCall();
        if (namedAgain && next.name().isEmpty()) {
            successor.id = id;
            successor.name = name;
        }
        return successor;
    }

    void add(ToolCallAssembler.Fragment next) {
        namedAgain |= hasAllArguments() && !next.name().isEmpty();
        id = id.isEmpty() ? next.id() : id;
        name = next.name().equals(name) ? name : name + next.name();
        extra = next.extra().isEmpty() ? extra : next.extra();
        if (hasAllArguments() && (repeats(next) || next.arguments().equals("{}"))) {
            return;
        }
        if ("{}".contentEquals(arguments) && !next.arguments().isBlank()) {
            // That was a gateway's placeholder for the arguments that now begin.
            arguments.setLength(0);
            nesting = new JsonNestingScanner();
        }
        arguments.append(next.arguments());
        nesting.scan(next.arguments());
    }

    String id() {
        return id;
    }

    /** What the server wants back with this call, such as a thought signature. */
    JsonObject extra() {
        return extra;
    }

    boolean hasAllArguments() {
        return nesting.isClosed();
    }

    boolean isBlank() {
        return name.isBlank() && arguments.toString().isBlank();
    }

    /** @param cutShort whether the tokens ran out here, so that missing arguments are lost rather than none */
    ToolCall toToolCall(boolean cutShort) {
        String given = arguments.toString();
        ToolCall call = cutShort && given.isBlank()
                ? ToolCall.malformed(name.strip(), given)
                : ToolArgumentParser.toCall(name.strip(), given);
        return call.withId(id.strip());
    }

    private boolean repeats(ToolCallAssembler.Fragment next) {
        return next.arguments().contentEquals(arguments);
    }
}
