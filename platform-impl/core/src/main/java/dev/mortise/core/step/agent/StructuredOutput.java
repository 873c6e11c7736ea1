package dev.mortise.core.step.agent;

import dev.mortise.core.catalog.AgentDefinition;
import dev.mortise.core.catalog.Extension;
import dev.mortise.core.catalog.Origin;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.machine.state.StateValues;
import dev.mortise.core.machine.state.StateWrite;
import dev.mortise.core.step.execution.StepExecution;
import jakarta.json.JsonValue;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds an agent's output in the text of its answer, however the model has wrapped it, and checks it. */
public record StructuredOutput(StepExecution execution, AgentDefinition.Output output) {
    private static final String FENCE = "```";
    private static final String THOUGHT_END = "</think>";

    /** The answer holds no value that fits. The message is for the model. */
    static final class SchemaMismatch extends RuntimeException {
        private static final long serialVersionUID = 1;

        SchemaMismatch(String why) {
            super(why, null, false, false);
        }
    }

    /** An output that is plain text needs no instruction. */
    public static Optional<String> instructionFor(AgentDefinition.Output output) {
        return isText(output)
                ? Optional.empty()
                : Optional.of("Your final answer must be JSON alone, and fit this JSON Schema: " + output.json());
    }

    /** @throws SchemaMismatch that says what is wrong with the likeliest value */
    JsonValue read(String answer) {
        if (isText(output)) {
            return Jsons.text(answer);
        }
        List<String> faults = new ArrayList<>();
        for (JsonValue candidate : candidates(answer)) {
            List<String> violations = output.schema().violations(candidate);
            Optional<String> fault =
                    violations.isEmpty() ? refusal(candidate) : Optional.of(String.join(" ", violations));
            if (fault.isEmpty()) {
                return candidate;
            }
            faults.add(fault.get());
        }
        throw new SchemaMismatch(faults.size() > 1 ? faults.get(0) : "It is not JSON. " + faults.get(0));
    }

    /** Reads the output, and sets it in state. */
    JsonValue keep(String answer) {
        JsonValue value = read(answer);
        execution.pendingWrites().write(change(StateWrite.Operation.SET, value));
        return value;
    }

    /** Lets the hooks read the answer in state. It is not written, so one that they send back is not kept. */
    void show(String answer) {
        execution.pendingWrites().writeUnjournaled(change(StateWrite.Operation.SET, read(answer)));
    }

    private StateWrite change(StateWrite.Operation operation, JsonValue value) {
        return new StateWrite(
                operation, StateValues.nameOf(output.key()), value, output.key().isInSession());
    }

    /** What the type itself has against a value that fits its schema, such as an impossible date. */
    private Optional<String> refusal(JsonValue value) {
        Origin origin = execution.agent().origin();
        Class<?> type = output.key().isList()
                ? output.key().type().arrayType()
                : output.key().type();
        return execution.enter(
                new Extension<>(origin, type.getSimpleName(), false, type, null, origin.mapping()), mapping -> {
                    try {
                        mapping.fromJson(value, type);
                        return Optional.empty();
                    } catch (IllegalArgumentException e) {
                        return Optional.of(String.valueOf(e.getMessage()));
                    }
                });
    }

    /** The JSON that the text is, that its code fence holds, or that begins at a bracket; and last, the bare word. */
    private static List<JsonValue> candidates(String answer) {
        int thought = answer.lastIndexOf(THOUGHT_END);
        String whole = answer.strip();
        String text = (thought < 0 || whole.startsWith("{") ? answer : answer.substring(thought + THOUGHT_END.length()))
                .strip();
        int fence = text.indexOf(FENCE);
        List<String> starts = new ArrayList<>();
        if (text.matches("(?s)[\\[{\"].*|\\S+")) {
            starts.add(text);
        }
        if (fence >= 0) {
            starts.add(text.substring(fence + FENCE.length()).replaceFirst("^[A-Za-z]*", ""));
        }
        IntStream.of(text.indexOf('{'), text.indexOf('['))
                .filter(at -> at > 0)
                .sorted()
                .forEach(at -> starts.add(text.substring(at)));
        return Stream.concat(starts.stream().flatMap(start -> parsed(start).stream()), Stream.of(Jsons.text(text)))
                .toList();
    }

    private static Optional<JsonValue> parsed(String start) {
        try (var parser = Jsons.PROVIDER.createParser(new StringReader(start))) {
            parser.next();
            return Optional.of(parser.getValue());
        } catch (RuntimeException notJson) {
            return Optional.empty();
        }
    }

    private static boolean isText(AgentDefinition.Output output) {
        return output.key().type() == String.class && !output.key().isList();
    }
}
