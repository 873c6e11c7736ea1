package dev.mortise.core.rig;

import dev.mortise.api.Agent;
import dev.mortise.api.Model;
import dev.mortise.api.Network;
import dev.mortise.api.StepContext;
import dev.mortise.api.ToolResult;
import dev.mortise.api.ToolSpec;
import dev.mortise.core.catalog.Boundary;
import dev.mortise.core.catalog.Contribution;
import dev.mortise.core.catalog.Extension;
import dev.mortise.core.catalog.ModelDefinition;
import dev.mortise.core.catalog.Origin;
import dev.mortise.core.catalog.ToolDefinition;
import dev.mortise.core.catalog.types.Mapping;
import dev.mortise.core.catalog.types.Schema;
import jakarta.json.JsonObject;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What a module would contribute, put together by hand. */
public final class Definitions {
    private static final Mapping MAPPING = new Mapping();

    private final Origin origin;
    private final List<Agent> agents = new ArrayList<>();
    private final List<Network> networks = new ArrayList<>();
    private final List<ToolDefinition> tools = new ArrayList<>();
    private final List<Extension<Object>> extensions = new ArrayList<>();
    private final List<ModelDefinition> models = new ArrayList<>();

    /** Every tool here takes one optional text, {@code label}. */
    public interface Code {
        Object run(String label, StepContext context) throws Exception;
    }

    public Definitions(String name, String version) {
        origin = new Origin(name + "@" + version, name, version, MAPPING, Boundary.OPEN);
    }

    public Definitions agent(Agent.Builder agent) {
        agents.add(agent.build());
        return this;
    }

    public Definitions network(Network.Builder network) {
        networks.add(network.build());
        return this;
    }

    public Definitions tool(String name, Code code) {
        return tool(ToolSpec.named(name), code);
    }

    public Definitions tool(ToolSpec.Builder spec, Code code) {
        return tool(spec, Map.of(), code);
    }

    public Definitions tool(ToolSpec.Builder spec, Map<String, String> annotations, Code code) {
        return tool(spec, annotations, bodyOf(code));
    }

    /** A tool whose label is booked in the database when its transaction commits. */
    public Definitions transactional(
            ToolSpec.Builder spec, Map<String, String> annotations, FakeTransactions database, Code code) {
        return tool(spec, annotations, database.around(bodyOf(code)));
    }

    private static ToolDefinition.Body bodyOf(Code code) {
        return (arguments, context) -> {
            Object result = code.run(arguments.getString("label", ""), context);
            return result instanceof ToolResult given ? given : ToolResult.ok(result);
        };
    }

    private Definitions tool(ToolSpec.Builder spec, Map<String, String> annotations, ToolDefinition.Body body) {
        JsonObject schema = Rig.json("{'type':'object','properties':{'label':{'type':'string'}}}");
        tools.add(new ToolDefinition(
                origin, spec.schema(schema).build(), Schema.of(schema), Definitions.class, annotations, body, null));
        return this;
    }

    /** A named hook or processor, which is global if it has a priority. */
    public Definitions bean(String name, Integer priority, Object bean) {
        extensions.add(new Extension<>(origin, name, true, bean.getClass(), priority, bean));
        return this;
    }

    public Definitions model(String name, Model model) {
        models.add(new ModelDefinition(origin, name, model, model.info(), Map.of()));
        return this;
    }

    public Contribution contribution() {
        return new Contribution(
                origin,
                List.copyOf(agents),
                List.copyOf(tools),
                List.copyOf(extensions),
                List.copyOf(models),
                List.copyOf(networks));
    }
}
