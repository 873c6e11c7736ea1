package dev.mortise.core.machine.frame;

import static dev.mortise.core.rig.Rig.json;
import static dev.mortise.core.rig.Script.call;
import static dev.mortise.core.rig.Script.calls;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.mortise.api.Agent;
import dev.mortise.api.Hook;
import dev.mortise.api.Model;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Network;
import dev.mortise.api.Route;
import dev.mortise.api.Router;
import dev.mortise.api.Run;
import dev.mortise.api.RunRequest;
import dev.mortise.api.StepContext;
import dev.mortise.api.ToolCall;
import dev.mortise.api.Turn;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.JournalEntry;
import dev.mortise.core.machine.fact.Outcome;
import dev.mortise.core.rig.OnRig;
import dev.mortise.core.rig.Script;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Fails if the machine accepts an outcome in some stage of a frame, and no run here has ever had it there. */
class TransitionsTest extends OnRig {
    /** Only the root of a run has them, so they never pass through another frame. */
    static final Set<Class<?>> OF_THE_ROOT = Set.of(Outcome.InputAccepted.class, Outcome.Continued.class);

    final Set<String> taken = new TreeSet<>();
    final Map<Class<?>, Outcome> outcomes = new HashMap<>();

    /** For each stage that has a step of its own, a way to finish that step with another outcome. */
    final Map<Class<?>, Consumer<Outcome>> probes = new HashMap<>();

    /** The stages that hand their steps' outcomes down to other frames. */
    final Set<Class<?>> enclosing = new HashSet<>();

    @Test
    void everyPairOfAStageAndAnOutcomeOccurs() {
        defineAgents();
        for (String agent : List.of("boss", "looping")) {
            Run run = rig.settled(rig.runs().start(RunRequest.of(agent, "Go.")));
            assertThat(run.status()).isEqualTo(Run.Status.COMPLETED);
            replay(rig.opened().journal().entries(run.id(), 0, Integer.MAX_VALUE));
        }

        Set<String> possible = new TreeSet<>();
        outcomes.forEach((type, outcome) -> {
            probes.forEach((stage, probe) -> {
                if (catchThrowable(() -> probe.accept(outcome)) == null) {
                    possible.add(pair(stage, type));
                }
            });
            enclosing.stream()
                    .filter(stage -> !OF_THE_ROOT.contains(type))
                    .forEach(stage -> possible.add(pair(stage, type)));
        });
        assertThat(outcomes.keySet()).containsExactlyInAnyOrder(Outcome.class.getPermittedSubclasses());
        assertThat(Stream.concat(probes.keySet().stream(), enclosing.stream())).containsAll(unfinishedStages());
        assertThat(taken).isEqualTo(possible);
    }

    /** A boss delegates to a network, whose member calls a tool, delegates to a network in its turn, and has its first answer sent back. */
    void defineAgents() {
        rig.module
                .tool("act", rig.effect())
                .bean("critic", null, new Hook() {
                    @Override
                    public Turn afterAgent(Turn turn, StepContext context) {
                        return rig.log.contains("sent back") || !rig.log.add("sent back") ? turn : turn.again("Again.");
                    }
                })
                .agent(Agent.named("boss").delegates("team"))
                .agent(Agent.named("member").tools("act").delegates("inner").hooks("critic"))
                .agent(Agent.named("leaf"))
                .network(Network.named("team").agents("member").router(Router.sequence()))
                .network(Network.named("inner").agents("leaf").router(Router.sequence()))
                .network(Network.named("looping")
                        .agents("leaf")
                        .router(context -> Route.continueAsNew("Again.", Duration.ofDays(1))));
        rig.model.then((Model) (request, context) -> context.agent().equals("leaf")
                        || !Script.results(request.messages()).isEmpty()
                ? ModelResponse.of("Done.")
                : context.agent().equals("boss")
                        ? calls(ToolCall.of("team", json("{'input':'Help.'}")))
                        : calls(call("act", ""), ToolCall.of("inner", json("{'input':'Help.'}"))));
    }

    void replay(List<JournalEntry> journal) {
        Frame root = InputFrame.of((Fact.RunStarted) journal.get(0).fact());
        for (JournalEntry entry : journal) {
            if (entry.fact() instanceof Fact.StepFinished finished) {
                outcomes.put(finished.outcome().getClass(), finished.outcome());
                visit(root, finished);
                root = root.apply(finished);
            }
        }
    }

    /** Follows a fact from a frame down to the stage whose step it finishes. */
    void visit(Frame frame, Fact.StepFinished fact) {
        Object stage = frame instanceof AgentFrame agent
                ? agent.stage()
                : frame instanceof NetworkFrame network ? network.stage() : frame;
        if (stage instanceof AgentFrame.Calling calling) {
            passes(stage, fact);
            CallFrame call = calling.calls().frames().stream()
                    .filter(each -> StepIds.isWithin(fact.step(), each.id()))
                    .findFirst()
                    .orElseThrow();
            call.delegate()
                    .ifPresentOrElse(
                            delegate -> {
                                passes(call.stage(), fact);
                                visit(delegate, fact);
                            },
                            () -> finishes(call.stage(), fact, other -> call.apply(other, frame)));
        } else if (stage instanceof NetworkFrame.Running) {
            passes(stage, fact);
            frame.children().stream()
                    .filter(member ->
                            StepIds.isWithin(fact.step(), member.position().id()))
                    .forEach(member -> visit(member, fact));
        } else {
            finishes(stage, fact, frame::apply);
        }
    }

    void passes(Object stage, Fact.StepFinished fact) {
        taken.add(pair(stage.getClass(), fact.outcome().getClass()));
        enclosing.add(stage.getClass());
    }

    void finishes(Object stage, Fact.StepFinished fact, Consumer<Fact.StepFinished> apply) {
        taken.add(pair(stage.getClass(), fact.outcome().getClass()));
        probes.put(stage.getClass(), other -> apply.accept(new Fact.StepFinished(fact.step(), other, List.of())));
    }

    static List<Class<?>> unfinishedStages() {
        return Stream.of(AgentFrame.Stage.class, NetworkFrame.Stage.class, CallFrame.Stage.class)
                .<Class<?>>flatMap(stage -> Stream.of(stage.getPermittedSubclasses()))
                .filter(stage -> !Set.of("Ended", "Done").contains(stage.getSimpleName()))
                .toList();
    }

    static String pair(Class<?> stage, Class<?> outcome) {
        return stage.getName().substring(stage.getPackageName().length() + 1) + " + " + outcome.getSimpleName();
    }
}
