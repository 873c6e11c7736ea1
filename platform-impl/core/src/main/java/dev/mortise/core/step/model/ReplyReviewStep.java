package dev.mortise.core.step.model;

import dev.mortise.api.Message;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Part;
import dev.mortise.api.ResponseProcessor;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolSpec;
import dev.mortise.core.catalog.Extension;
import dev.mortise.core.catalog.HookPoint;
import dev.mortise.core.json.Digests;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.Outcome;
import dev.mortise.core.step.execution.StepExecution;
import dev.mortise.core.step.execution.StepHandler;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** Passes a reply through the response processors and after-model hooks, and gives its calls usable ids. */
public record ReplyReviewStep(StepExecution execution, Outcome.Replied raw) implements StepHandler {
    private static final Pattern USABLE_ID = Pattern.compile("[!-~]{1,128}");

    static boolean mayChangeText(StepExecution execution) {
        return !processors(execution).isEmpty() || execution.hooks().anySteersAt(HookPoint.AFTER_MODEL);
    }

    /** The session's history, which the ids are checked against, was loaded for the model call. */
    @Override
    public boolean needsNoExtensionCode() {
        return processors(execution).isEmpty()
                && !execution.hooks().anyAt(HookPoint.AFTER_MODEL)
                && raw.response().toolCalls().stream()
                        .map(ToolCall::name)
                        .allMatch(execution.availableTools()::isKnownWithoutListing);
    }

    @Override
    public List<Fact> run() {
        ModelResponse response =
                execution.hooks().afterModel(processed(execution, processors(execution), raw.response()));
        Set<String> sequential = new HashSet<>();
        for (ToolCall call : response.toolCalls()) {
            execution
                    .availableTools()
                    .spec(call.name())
                    .filter(ToolSpec::sequential)
                    .ifPresent(tool -> sequential.add(tool.name()));
        }
        Message message = Message.of(Message.Role.ASSISTANT, withUniqueIds(response.message()));
        return execution.finish(new Outcome.ReplyReviewed(
                execution.agent().name(),
                response.toBuilder().message(message).build(),
                Set.copyOf(sequential),
                raw.held() && response.toolCalls().isEmpty()));
    }

    public static ModelResponse processed(
            StepExecution execution, List<Extension<ResponseProcessor>> processors, ModelResponse raw) {
        ModelResponse response = raw;
        for (Extension<ResponseProcessor> processor : processors) {
            ModelResponse given = response;
            response = execution.call(
                    processor,
                    execution
                            .enclosing()
                            .listedBy(agent ->
                                    agent.extensions().responseProcessors().contains(processor)),
                    RequestPipeline.KIND,
                    "",
                    "response",
                    (instance, context) -> instance.process(given, context));
        }
        return response;
    }

    /** A provider's id is kept where it can be, since some expect their own back. In a network, another member may get the same. */
    private List<Part> withUniqueIds(Message reply) {
        if (reply.toolCalls().isEmpty()) {
            return reply.parts();
        }
        boolean alone = !execution.view().position().inNetwork();
        Set<String> used = new HashSet<>();
        execution.unreviewedHistory().forEach(message -> message.toolCalls().forEach(call -> used.add(call.id())));
        List<Part> parts = new ArrayList<>();
        for (Part part : reply.parts()) {
            if (part instanceof ToolCall call
                    && !(alone && USABLE_ID.matcher(call.id()).matches() && used.add(call.id()))) {
                parts.add(call.withId(
                        "call_" + Digests.of(execution.attempt().run().id() + execution.id() + parts.size())));
            } else {
                parts.add(part);
            }
        }
        return parts;
    }

    private static List<Extension<ResponseProcessor>> processors(StepExecution execution) {
        List<Extension<ResponseProcessor>> all =
                new ArrayList<>(execution.agent().extensions().responseProcessors());
        all.addAll(execution.catalog().globals().responseProcessors());
        return all;
    }
}
