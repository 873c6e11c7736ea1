package dev.mortise.core.step.model;

import static java.util.Objects.requireNonNullElse;

import dev.mortise.api.Agent;
import dev.mortise.api.Message;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.RequestProcessor;
import dev.mortise.api.StepContext;
import dev.mortise.api.ToolChoice;
import dev.mortise.api.ToolSpec;
import dev.mortise.core.catalog.AgentDefinition;
import dev.mortise.core.catalog.Boundary;
import dev.mortise.core.catalog.Extension;
import dev.mortise.core.catalog.Extensions;
import dev.mortise.core.catalog.Origin;
import dev.mortise.core.step.agent.AgentAvailability;
import dev.mortise.core.step.agent.StructuredOutput;
import dev.mortise.core.step.execution.StepExecution;
import dev.mortise.core.step.network.MemberHistory;
import dev.mortise.core.step.network.MemberReports;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Builds a round's request: the built-in processors and the global ones by priority, and the agent's own after history. */
public final class RequestPipeline {
    static final String KIND = "processor";

    private final StepExecution execution;
    private final Agent agent;
    private final List<Message> turn;

    private enum BuiltIn {
        SETTINGS(RequestProcessor.SETTINGS),
        IDENTITY(RequestProcessor.IDENTITY),
        INSTRUCTIONS(RequestProcessor.INSTRUCTIONS),
        HISTORY(RequestProcessor.HISTORY);

        final String word = name().toLowerCase(Locale.ROOT);
        final int priority;

        BuiltIn(int priority) {
            this.priority = priority;
        }
    }

    RequestPipeline(StepExecution execution) {
        this.execution = execution;
        this.agent = execution.agent().agent();
        this.turn = execution.view().turn();
    }

    ModelRequest build() {
        return processed(
                execution,
                inOrder(execution.agent(), execution.catalog().globals(), this::codeOf),
                ModelRequest.builder().build());
    }

    public static ModelRequest processed(
            StepExecution execution, List<Extension<RequestProcessor>> processors, ModelRequest first) {
        ModelRequest request = first;
        for (Extension<RequestProcessor> processor : processors) {
            ModelRequest given = request;
            request = processor.type() == RequestPipeline.class
                    ? execution.callUnobserved(processor, KIND, (instance, context) -> instance.process(given, context))
                    : execution.call(
                            processor,
                            execution
                                    .enclosing()
                                    .listedBy(agent -> agent.extensions()
                                            .requestProcessors()
                                            .contains(processor)),
                            KIND,
                            "",
                            "request",
                            (instance, context) -> instance.process(given, context));
        }
        return request;
    }

    /** In the order that they run. The built-in ones are there to be listed, and pass a request on as it is. */
    public static List<Extension<RequestProcessor>> inOrder(AgentDefinition agent, Extensions globals) {
        return inOrder(agent, globals, kind -> (request, context) -> request);
    }

    private static List<Extension<RequestProcessor>> inOrder(
            AgentDefinition agent, Extensions globals, Function<BuiltIn, RequestProcessor> code) {
        List<Extension<RequestProcessor>> all = new ArrayList<>();
        for (BuiltIn kind : BuiltIn.values()) {
            all.add(builtIn(agent, kind, code.apply(kind)));
        }
        all.addAll(agent.extensions().requestProcessors());
        all.addAll(globals.requestProcessors());
        all.sort(Comparator.comparing(processor -> requireNonNullElse(processor.priority(), RequestProcessor.HISTORY)));
        return all;
    }

    /** The built-in ones run none of a module's code, bar a computed instruction, so they skip its boundary. */
    private static Extension<RequestProcessor> builtIn(AgentDefinition agent, BuiltIn kind, RequestProcessor code) {
        Origin own = agent.origin();
        boolean entersModule = kind == BuiltIn.INSTRUCTIONS
                && agent.agent().computedInstruction().isPresent();
        Origin origin =
                entersModule ? own : new Origin(own.id(), own.name(), own.version(), own.mapping(), Boundary.OPEN);
        return new Extension<>(origin, kind.word, false, RequestPipeline.class, kind.priority, code);
    }

    private RequestProcessor codeOf(BuiltIn kind) {
        return switch (kind) {
            case SETTINGS -> this::settings;
            case IDENTITY -> this::identity;
            case INSTRUCTIONS -> this::instructions;
            case HISTORY -> this::history;
        };
    }

    /** Many models call no tools while they are held to a schema, so an agent with tools has it only as an instruction. */
    private ModelRequest settings(ModelRequest request, StepContext context) {
        List<ToolSpec> tools = new ArrayList<>(request.tools());
        for (ToolSpec tool : execution.availableTools().specs()) {
            if (!agent.delegates().contains(tool.name()) || new AgentAvailability(execution).isAvailable(tool.name())) {
                tools.add(tool);
            }
        }
        ModelRequest.Builder set = request.toBuilder()
                .tools(tools)
                .toolChoice(toolChoice(tools))
                .options(execution.overrides().over(agent.options()));
        execution
                .agent()
                .output()
                .map(AgentDefinition.Output::json)
                .filter(schema ->
                        tools.isEmpty() && schema.getString("type", "").equals("object"))
                .ifPresent(set::outputSchema);
        return set.build();
    }

    /** A choice that forces a call is lifted once it has been obeyed, or the turn could never end, and while it cannot be. */
    private ToolChoice toolChoice(List<ToolSpec> tools) {
        ToolChoice choice = agent.toolChoice();
        boolean forces = choice.equals(ToolChoice.REQUIRED) || choice.tool().isPresent();
        boolean obeyed = forces
                && turn.stream()
                        .flatMap(message -> message.toolCalls().stream())
                        .anyMatch(call -> choice.tool().orElse(call.name()).equals(call.name()));
        boolean impossible = forces
                && tools.stream()
                        .noneMatch(tool -> choice.tool().orElse(tool.name()).equals(tool.name()));
        return obeyed || impossible ? ToolChoice.AUTO : choice;
    }

    private ModelRequest identity(ModelRequest request, StepContext context) {
        String purpose = agent.description().isBlank() ? "" : " Your description: " + agent.description();
        return request.toBuilder()
                .addInstruction("You are the agent \"" + agent.name() + "\"." + purpose)
                .build();
    }

    private ModelRequest instructions(ModelRequest request, StepContext context) {
        String text = agent.computedInstruction()
                .map(compute -> compute.apply(context.state()))
                .orElseGet(() -> InstructionTemplate.fill(
                        agent.instruction(), execution.pendingWrites().values(), context.user()));
        ModelRequest.Builder instructed = request.toBuilder().addInstruction(text);
        execution
                .overrides()
                .instructions()
                .forEach(given ->
                        instructed.addInstruction(MemberHistory.of(execution).ofInstruction(given)));
        return instructed
                .addInstruction(execution.view().position().routingInstruction())
                .addInstruction(execution
                        .agent()
                        .output()
                        .flatMap(StructuredOutput::instructionFor)
                        .orElse(""))
                .build();
    }

    private ModelRequest history(ModelRequest request, StepContext context) {
        return request.toBuilder()
                .addMessages(
                        execution.view().position().inNetwork()
                                ? MemberReports.to(agent.name(), context.history())
                                : context.history())
                .build();
    }
}
