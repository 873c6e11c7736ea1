package dev.mortise.core.step;

import dev.mortise.api.Agent;
import dev.mortise.api.ToolSpec;
import dev.mortise.core.catalog.AgentDefinition;
import dev.mortise.core.catalog.Catalog;
import dev.mortise.core.catalog.Extension;
import dev.mortise.core.catalog.Extensions;
import dev.mortise.core.catalog.HookPoint;
import dev.mortise.core.catalog.ToolDefinition;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.step.model.ModelSettings;
import dev.mortise.core.step.model.RequestPipeline;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a new run of an agent would use, as the HTTP API serves it. It calls no extension code. */
public final class AgentDescription {
    private static final String DEMO_PROVIDER = "demo";

    private final Catalog catalog;
    private final ModelSettings models;
    private final AgentDefinition definition;
    private final Agent agent;

    AgentDescription(Catalog catalog, ModelSettings models, String name) {
        this.catalog = catalog;
        this.models = models;
        this.definition = catalog.agent(name);
        this.agent = definition.agent();
    }

    /** What anyone who may run the agent may know. */
    public JsonObject summary() {
        return summarised().build();
    }

    public JsonObject detail() {
        JsonObjectBuilder json = summarised()
                .add("version", definition.origin().version())
                .add(
                        "model",
                        agent.model()
                                .or(models::byDefault)
                                .<JsonValue>map(Jsons::text)
                                .orElse(JsonValue.NULL))
                .add("rolesAllowed", texts(agent.rolesAllowed().stream().sorted()))
                .add("hooks", hooks());
        definition.routing().ifPresentOrElse(routing -> addNetwork(json, routing), () -> addAgent(json));
        return json.build();
    }

    private JsonObjectBuilder summarised() {
        return Jsons.object()
                .add("name", agent.name())
                .add("kind", definition.isNetwork() ? "network" : "agent")
                .add("description", agent.description())
                .add("module", definition.origin().name())
                .add("private", agent.isPrivate())
                .add("demoModel", usesDemo(definition, models.byDefault()));
    }

    /** A member without a model of its own takes its network's. */
    private boolean usesDemo(AgentDefinition user, Optional<String> inherited) {
        Optional<String> model = user.agent().model().or(() -> inherited);
        return user.routing()
                .map(routing ->
                        routing.network().agents().stream().anyMatch(member -> usesDemo(catalog.agent(member), model)))
                .orElseGet(() -> model.map(catalog.models()::get)
                        .filter(found -> found.info().provider().equals(DEMO_PROVIDER))
                        .isPresent());
    }

    private void addNetwork(JsonObjectBuilder json, AgentDefinition.Routing routing) {
        json.add("router", describe(routing.router())).add("members", texts(routing.network().agents().stream()));
    }

    private void addAgent(JsonObjectBuilder json) {
        Extensions globals = catalog.globals();
        json.add(
                        "instruction",
                        agent.computedInstruction().isPresent() ? JsonValue.NULL : Jsons.text(agent.instruction()))
                .add("tools", Jsons.array(definition.tools().values().stream().map(this::describe)))
                .add("toolsets", Jsons.array(definition.toolsets().stream().map(AgentDescription::describe)))
                .add(
                        "requestProcessors",
                        Jsons.array(RequestPipeline.inOrder(definition, globals).stream()
                                .map(AgentDescription::describe)))
                .add("responseProcessors", ownThenGlobal(Extensions::responseProcessors));
    }

    private JsonObjectBuilder hooks() {
        JsonObjectBuilder byPoint = Jsons.object();
        for (HookPoint point : HookPoint.values()) {
            byPoint.add(point.method(), ownThenGlobal(tier -> tier.hooksAt(point)));
        }
        return byPoint;
    }

    private <T> JsonValue ownThenGlobal(Function<Extensions, List<Extension<T>>> role) {
        return Jsons.array(Stream.of(definition.extensions(), catalog.globals())
                .flatMap(tier -> role.apply(tier).stream())
                .map(AgentDescription::describe));
    }

    private JsonObject describe(ToolDefinition tool) {
        ToolSpec spec = tool.spec();
        return Jsons.object()
                .add("name", spec.name())
                .add("description", spec.description())
                .add("module", tool.origin().name())
                .add("schema", spec.schema())
                .add("idempotent", spec.idempotent())
                .add("sequential", spec.sequential())
                .add("approval", spec.approval())
                .add("approvers", texts(spec.approvers().stream().sorted()))
                .add("rolesAllowed", texts(spec.rolesAllowed().stream().sorted()))
                .add("delegate", agent.delegates().contains(spec.name()))
                .build();
    }

    private static JsonObject describe(Extension<?> extension) {
        Integer priority = extension.priority();
        JsonObjectBuilder json = Jsons.object().add("name", extension.name());
        if (extension.type() == RequestPipeline.class) {
            json.add("scope", "built_in");
        } else {
            json.add("scope", priority == null ? "agent" : "global")
                    .add("module", extension.origin().name());
        }
        return (priority == null ? json : json.add("priority", priority)).build();
    }

    private static JsonValue texts(Stream<String> texts) {
        return Jsons.array(texts.map(Jsons::text));
    }
}
