package dev.mortise.core.step.agent;

import dev.mortise.api.Message;
import dev.mortise.core.catalog.HookPoint;
import dev.mortise.core.machine.fact.CallerOverrides;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.Outcome;
import dev.mortise.core.step.execution.StepExecution;
import dev.mortise.core.step.execution.StepHandler;
import dev.mortise.core.step.extension.HookChain;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Passes a run's input through the hooks. */
public record InputStep(StepExecution execution) implements StepHandler {
    @Override
    public boolean needsNoExtensionCode() {
        return !execution.hooks().anyAt(HookPoint.ON_INPUT);
    }

    @Override
    public List<Fact> run() {
        CallerOverrides overrides = needsNoExtensionCode() ? execution.overrides() : reviewed(execution.overrides());
        Message input = needsNoExtensionCode()
                ? execution.view().input()
                : execution
                        .files()
                        .stored(execution.hooks().onInput(execution.view().input()));
        List<Fact> facts = execution.finish(new Outcome.InputAccepted(Message.of(Message.Role.USER, input.parts())
                .withAuthor(execution.attempt().run().user().name())));
        if (!overrides.equals(execution.overrides())) {
            facts.add(0, new Fact.Briefed(overrides));
        }
        return facts;
    }

    /** A caller who resends the conversation resends the user's words as they were before any hook saw them. */
    private CallerOverrides reviewed(CallerOverrides given) {
        List<String> descriptions =
                reviewedTexts("tool", given.tools().stream().map(CallerOverrides.CallerTool::description));
        List<CallerOverrides.CallerTool> tools = new ArrayList<>();
        given.tools()
                .forEach(tool -> tools.add(
                        new CallerOverrides.CallerTool(tool.name(), descriptions.get(tools.size()), tool.schema())));
        List<String> instructions = reviewedTexts("instruction", given.instructions().stream());
        return given.with(given.history().map(history -> reviewed("history", history)), instructions, tools);
    }

    private List<String> reviewedTexts(String kind, Stream<String> texts) {
        return reviewed(kind, texts.map(Message::user).toList()).stream()
                .map(Message::text)
                .toList();
    }

    private List<Message> reviewed(String kind, List<Message> messages) {
        List<Message> reviewed = new ArrayList<>();
        for (Message message : messages) {
            HookChain hooks = execution.hooks().in(kind + reviewed.size());
            reviewed.add(
                    message.role() == Message.Role.USER
                            ? message.withParts(hooks.onInput(message).parts())
                            : message);
        }
        return reviewed;
    }
}
