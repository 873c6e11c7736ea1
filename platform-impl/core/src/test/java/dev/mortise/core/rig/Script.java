package dev.mortise.core.rig;

import dev.mortise.api.Failure;
import dev.mortise.api.Message;
import dev.mortise.api.Model;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Part;
import dev.mortise.api.StepContext;
import dev.mortise.api.ToolCall;
import dev.mortise.api.Usage;
import dev.mortise.core.json.Jsons;
import java.util.HashSet;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;

/** A model that gives its replies in order, repeats the last, and refuses a history that a provider would. */
public final class Script implements Model {
    public final List<ModelRequest> requests = new CopyOnWriteArrayList<>();
    private final Queue<Model> replies = new ConcurrentLinkedQueue<>();

    /** Each reply is text, a call, a response, a failure to throw, or a model. */
    public Script then(Object... more) {
        for (Object reply : more) {
            replies.add(
                    reply instanceof Model model
                            ? model
                            : (request, context) -> {
                                if (reply instanceof RuntimeException failure) {
                                    throw failure;
                                }
                                ModelResponse response = reply instanceof String text
                                        ? ModelResponse.of(text)
                                        : reply instanceof ToolCall call
                                                ? ModelResponse.calling(call)
                                                : (ModelResponse) reply;
                                context.emitText(response.text());
                                return response.toBuilder()
                                        .usage(Usage.of(20, 10))
                                        .build();
                            });
        }
        return this;
    }

    public static ToolCall call(String tool, String label) {
        return ToolCall.of(tool, Jsons.object().add("label", label).build());
    }

    public static ModelResponse calls(ToolCall... calls) {
        return ModelResponse.calling(calls);
    }

    public static List<String> results(List<Message> messages) {
        return messages.stream()
                .flatMap(message -> message.parts(Part.Result.class).stream())
                .map(part -> part.result().text())
                .toList();
    }

    /** The tool results in the latest request. */
    public List<String> results() {
        return results(last().messages());
    }

    public ModelRequest last() {
        return requests.get(requests.size() - 1);
    }

    public static void requireValid(List<Message> history) {
        List<String> open = List.of();
        Set<String> ids = new HashSet<>();
        for (Message message : history) {
            List<String> answered = message.parts(Part.Result.class).stream()
                    .map(Part.Result::callId)
                    .toList();
            boolean blank = message.role() == Message.Role.ASSISTANT
                    && message.text().isBlank()
                    && message.toolCalls().isEmpty();
            boolean fresh =
                    message.toolCalls().stream().allMatch(call -> !call.id().isEmpty() && ids.add(call.id()));
            if (!answered.equals(open) || blank || !fresh) {
                throw Failure.permanent("invalid_history", history.toString());
            }
            open = message.toolCalls().stream().map(ToolCall::id).toList();
        }
        if (!open.isEmpty()) {
            throw Failure.permanent("invalid_history", history.toString());
        }
    }

    @Override
    public ModelResponse generate(ModelRequest request, StepContext context) {
        requireValid(request.messages());
        Model reply;
        synchronized (this) {
            requests.add(request);
            reply = replies.size() > 1 ? replies.remove() : replies.element();
        }
        return reply.generate(request, context);
    }
}
