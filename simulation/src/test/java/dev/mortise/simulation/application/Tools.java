package dev.mortise.simulation.application;

import dev.mortise.api.Failure;
import dev.mortise.api.Key;
import dev.mortise.api.Question;
import dev.mortise.api.StepContext;
import dev.mortise.api.ToolResult;
import dev.mortise.api.ToolSpec;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.rig.Definitions;
import dev.mortise.simulation.world.KnownRun;
import dev.mortise.simulation.world.People;
import dev.mortise.simulation.world.World;
import jakarta.ws.rs.POST;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The application's tools. Each tells the rules that it runs, and pauses before it returns. */
public record Tools(World world) {
    public static final String PAY = "pay";

    /** It needs a supervisor's approval, and acts as the user. */
    public static final String REFUND = "refund";

    /** It needs an approval while a global hook demands one. */
    public static final String WIRE = "wire";

    /** It fails after it has taken effect. */
    public static final String BOUNCE = "bounce";

    /** It is idempotent, and runs in a transaction. */
    public static final String POST = "post";

    public static final Set<String> UNSAFE = Set.of(PAY, REFUND, WIRE, BOUNCE);
    public static final String SIGNAL_KEY = "delivered";
    public static final String PHONE = "415-555-0134";

    /** The labels of the calls that have taken effect. */
    public static final Key<List<String>> IN_RUN = Key.listOf("inRun", String.class);

    public static final Key<List<String>> IN_SESSION =
            Key.listOf("inSession", String.class).inSession();

    static final String LOOKUP = "lookup";
    static final String AWAIT = "await_delivery";
    static final String NAP = "nap";

    /** Breakers and timeouts are off, since they go by the real clock. */
    private static final Map<String, String> UNTIMED = Map.of("timeout", "PT0S", "circuit-breaker.enabled", "false");

    private static final Question<String> DELIVERY =
            Question.of("delivery", String.class).correlatedBy(SIGNAL_KEY);

    void addTo(Definitions module) {
        add(module, ToolSpec.named(PAY), Tools::book);
        add(module, ToolSpec.named(REFUND).approvers(Set.of(People.SUPERVISOR)), Tools::book);
        add(module, ToolSpec.named(WIRE), Tools::book);
        module.transactional(
                ToolSpec.named(POST).idempotent(true),
                UNTIMED,
                world.rig.bank,
                observed(POST, (label, context) -> "Posted " + label));
        world.rig.bank.committed = (runId, label) -> {
            world.check(rule -> rule.committed(world.runs.get(runId), label));
            world.scheduler().pause(runId);
        };
        add(module, ToolSpec.named(BOUNCE), (label, context) -> {
            throw Failure.permanent("The bank hung up.");
        });
        add(module, ToolSpec.named(LOOKUP).idempotent(true), (label, context) -> {
            boolean hidden = Agents.masks(world.runs.get(context.runId()).agent(), context.agent());
            return Jsons.object()
                    .add("card", "Reach them at\n" + (world.dice.percent(50) ? PHONE : world.marks.address(hidden)))
                    .build()
                    .toString();
        });
        add(
                module,
                ToolSpec.named(AWAIT).idempotent(true),
                (label, context) -> context.answer(DELIVERY)
                        .map(answer -> ToolResult.ok("Delivered."))
                        .orElseGet(() -> ToolResult.ask(DELIVERY, "Is it there?")));
        add(module, ToolSpec.named(NAP).sequential(true), (label, context) -> ToolResult.sleep(Duration.ofMinutes(50)));
    }

    void add(Definitions module, ToolSpec.Builder spec, Definitions.Code code) {
        module.tool(spec, UNTIMED, observed(spec.build().name(), code));
    }

    private Definitions.Code observed(String tool, Definitions.Code code) {
        return (label, context) -> {
            String token = tool.equals(REFUND) ? context.accessToken("bank") : null;
            if (token != null) {
                context.note("sent", token);
            }
            KnownRun run = world.runs.get(context.runId());
            world.trail.add("    " + run + ": " + context.agent() + " runs " + tool + " " + label);
            world.check(rule -> rule.toolRuns(run, tool, label, context));
            world.scheduler().pause(run.id());
            return code.run(label, context);
        };
    }

    private static Object book(String label, StepContext context) {
        context.state().append(IN_RUN, label);
        context.state().append(IN_SESSION, label);
        return "Booked " + label;
    }
}
