package dev.mortise.core.step.model;

import dev.mortise.api.Failure;
import dev.mortise.api.Key;
import dev.mortise.api.Message;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.Part;
import dev.mortise.api.StoredFile;
import dev.mortise.api.ToolResult;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.state.StateValues;
import dev.mortise.core.machine.state.StateWrite;
import dev.mortise.core.step.execution.StepExecution;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Lets a session go on whose earlier turns a model refuses. If they are too long, the oldest are left out. If one message is the
 * cause, a remark stands in for it. The session keeps which, so later requests begin alike and are not refused first. What is
 * stored stays whole.
 */
public final class HistoryRepair {
    private static final String REMARK = "[This was left out, because the model could not take it.]";
    private static final int SIZE_OF_MEDIA = 4_000;

    private final StepExecution execution;
    private final ModelRequest whole;
    private final String key;
    private final Set<String> replaced = new LinkedHashSet<>();
    private String leftOutThrough = "";

    /** @param model tells apart what is kept, since another may take more */
    public HistoryRepair(StepExecution execution, String model, ModelRequest whole) {
        this.execution = execution;
        this.whole = whole;
        this.key = StateValues.nameOf(Key.of("history.repair", String.class).internal()) + " "
                + execution.agent().name() + " " + model;
        execution.pendingWrites().values().get(key).map(JsonValue::asJsonObject).ifPresent(kept -> {
            leftOutThrough = kept.getString("through");
            replaced.addAll(kept.getJsonArray("replaced").getValuesAs(JsonString::getString));
        });
    }

    /** The request as it is to be sent. Messages that processors made have no id, and stay. */
    public ModelRequest request() {
        if (replaced.isEmpty() && leftOutThrough.isEmpty()) {
            return whole;
        }
        List<Message> all = whole.messages();
        int cut = leftOutThrough.isEmpty() ? -1 : idsOf(all).lastIndexOf(leftOutThrough);
        List<Message> sent = IntStream.range(0, all.size())
                .filter(index -> index > cut || all.get(index).id().isEmpty())
                .mapToObj(all::get)
                .map(message -> replaced.contains(message.id()) ? asRemark(message) : message)
                .toList();
        return whole.toBuilder().messages(sent).build();
    }

    /** Whether {@link #request()} now has less in it, and is worth sending after this failure. */
    public boolean tryRepair(Failure failure) {
        List<Message> sent = request().messages();
        List<Message> earlier =
                sent
                        .subList(
                                0,
                                Math.max(
                                        0,
                                        idsOf(sent)
                                                .lastIndexOf(
                                                        execution.view().input().id())))
                        .stream()
                        .filter(message -> !message.id().isEmpty())
                        .toList();
        boolean repaired = switch (failure.code()) {
            case Failure.CONTEXT_TOO_LONG -> shorten(earlier);
            case Failure.REFUSED, Failure.INVALID -> replaceUnanswered(earlier);
            default -> false;
        };
        if (repaired) {
            keep(failure);
        }
        return repaired;
    }

    /** Takes out half of the earlier turns: one message if it is that large, and else the oldest turns. */
    private boolean shorten(List<Message> earlier) {
        long half = earlier.stream().mapToLong(HistoryRepair::sizeOf).sum() / 2;
        for (Message message : earlier) {
            if (sizeOf(message) > half
                    && sizeOf(message) > 2 * sizeOf(asRemark(message))
                    && replaced.add(message.id())) {
                return true;
            }
        }
        long gone = 0;
        for (int i = 0; i < earlier.size() && !(gone > half && earlier.get(i).role() == Message.Role.USER); i++) {
            gone += sizeOf(earlier.get(i));
            leftOutThrough = earlier.get(i).id();
        }
        return !earlier.isEmpty();
    }

    /**
     * A model has taken all that it went on to answer, so the fault lies in the last message of a run that failed or, failing
     * that, in the reply before it, which the model had not been sent until then.
     */
    private boolean replaceUnanswered(List<Message> earlier) {
        Set<String> sent = Set.copyOf(idsOf(earlier));
        List<Message> history = execution.unreviewedHistory();
        List<String> unanswered = new ArrayList<>();
        String lastReply = "";
        String suspect = "";
        for (int i = 0;
                i + 1 < history.size()
                        && !history.get(i).id().equals(execution.view().input().id());
                i++) {
            Message message = history.get(i);
            if (message.role() == Message.Role.ASSISTANT) {
                lastReply = message.id();
                suspect = "";
            } else if (history.get(i + 1).role() == Message.Role.USER && sent.contains(message.id())) {
                unanswered.add(message.id());
                suspect = lastReply;
            }
        }
        return replaced.addAll(unanswered) || (sent.contains(suspect) && replaced.add(suspect));
    }

    /** It takes effect with the step's outcome, and so only if the model then answers. */
    private void keep(Failure cause) {
        JsonObject repair = Jsons.object()
                .add("through", leftOutThrough)
                .add("replaced", Jsons.array(replaced.stream().map(Jsons::text)))
                .build();
        execution.pendingWrites().write(new StateWrite(StateWrite.Operation.SET, key, repair, true));
        execution
                .pendingWrites()
                .note(new Fact.Noted(
                        execution.id(),
                        "history.repaired",
                        Jsons.object()
                                .add("cause", cause.code())
                                .add(
                                        "leftOut",
                                        whole.messages().size()
                                                - request().messages().size())
                                .add("replaced", replaced.size())
                                .build()));
    }

    /** Calls and results keep their ids, since each needs the other. */
    private static Message asRemark(Message message) {
        if (message.role() == Message.Role.TOOL) {
            return message.withParts(message.parts(Part.Result.class).stream()
                    .map(result -> Part.result(result.callId(), result.tool(), ToolResult.ok(REMARK)))
                    .toList());
        }
        Stream<Part> calls = message.toolCalls().stream().map(call -> call.withArguments(JsonValue.EMPTY_JSON_OBJECT));
        return message.withParts(
                Stream.concat(Stream.of(Part.text(REMARK)), calls).toList());
    }

    private static long sizeOf(Message message) {
        return message.parts().stream().mapToLong(HistoryRepair::sizeOf).sum();
    }

    private static long sizeOf(Part part) {
        if (part instanceof Part.Media media) {
            return Math.max(SIZE_OF_MEDIA, media.file().map(StoredFile::size).orElseGet(() ->
                    (long) media.url().length()));
        }
        return part.toString().length()
                + (part instanceof Part.Result result
                        ? result.result().media().stream()
                                .mapToLong(HistoryRepair::sizeOf)
                                .sum()
                        : 0);
    }

    private static List<String> idsOf(List<Message> messages) {
        return messages.stream().map(Message::id).toList();
    }
}
