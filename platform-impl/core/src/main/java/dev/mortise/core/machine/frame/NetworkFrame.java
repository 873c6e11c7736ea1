package dev.mortise.core.machine.frame;

import dev.mortise.api.Message;
import dev.mortise.api.Route;
import dev.mortise.api.Turn;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.machine.fact.Ending;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.Outcome;
import dev.mortise.core.machine.state.StateWrite;
import jakarta.json.JsonValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A network: decisions of its router, each followed by a turn of one member or of several side by side. */
record NetworkFrame(
        FramePosition position,
        FrameConversation conversation,
        StateScope scope,
        Outcome.NetworkBegan rules,
        TurnHistory history,
        Stage stage)
        implements Frame {

    /** {@code output} is that of the last member to give one. */
    record TurnHistory(int turns, List<String> queue, List<Turn> lastTurns, JsonValue output) {}

    sealed interface Stage {}

    /** {@code advice} is the turn of the routing agent that was consulted just before. */
    record Deciding(Optional<Turn> advice) implements Stage {}

    record Running(List<Frame> members, boolean consulting) implements Stage {}

    record Continuing(Step.ContinueAsNew continuation) implements Stage {}

    record Ended(Ending ending) implements Stage {}

    static NetworkFrame open(
            FramePosition position, FrameConversation conversation, StateScope scope, Outcome.NetworkBegan rules) {
        return new NetworkFrame(
                position,
                conversation,
                scope,
                rules,
                new TurnHistory(0, List.of(), List.of(), Jsons.text("")),
                new Deciding(Optional.empty()));
    }

    @Override
    public List<Step> pending() {
        if (stage instanceof Deciding deciding) {
            var decide = new Step.Decide(history.turns(), history.queue(), history.lastTurns(), deciding.advice());
            return List.of(new Step(numbered(StepIds.ROUTE), view(), decide));
        } else if (stage instanceof Continuing continuing) {
            return List.of(new Step(StepIds.child(position.id(), "sequel"), view(), continuing.continuation()));
        }
        return children().stream().flatMap(member -> member.pending().stream()).toList();
    }

    @Override
    public Frame apply(Fact.StepFinished fact) {
        if (stage instanceof Deciding && fact.outcome() instanceof Outcome.Routed routed) {
            return new NetworkFrame(position, conversation, scope.after(fact.writes()), rules, history, stage)
                    .routed(routed);
        } else if (stage instanceof Continuing && fact.outcome() instanceof Outcome.Continued continued) {
            return at(new Ended(Ending.completed(
                    Jsons.object().add("continuedAs", continued.runId()).build())));
        } else if (stage instanceof Running running) {
            for (int i = 0; i < running.members().size(); i++) {
                Frame member = running.members().get(i);
                if (StepIds.isWithin(fact.step(), member.position().id())) {
                    return ran(new Running(
                            ImmutableCopies.with(running.members(), i, member.apply(fact)), running.consulting()));
                }
            }
        }
        throw new IllegalStateException("Step " + fact.step() + " is not pending");
    }

    @Override
    public List<Frame> children() {
        return stage instanceof Running running ? running.members() : List.of();
    }

    @Override
    public List<Message> addedMessages() {
        return stage instanceof Running running && !running.consulting()
                ? ImmutableCopies.plus(conversation.own(), messagesOf(running))
                : conversation.own();
    }

    @Override
    public List<StateWrite> unmerged() {
        return children().stream().flatMap(member -> member.writes().stream()).toList();
    }

    @Override
    public Optional<Ending> ownEnding() {
        return stage instanceof Ended ended ? Optional.of(ended.ending()) : Optional.empty();
    }

    private NetworkFrame routed(Outcome.Routed routed) {
        if (routed.kind().equals(Route.FINISH)) {
            return finished(routed.value());
        } else if (routed.kind().equals(Route.CONTINUE_AS_NEW)) {
            return at(new Continuing(new Step.ContinueAsNew(Jsons.asText(routed.value()), routed.delay())));
        } else if (history.turns() >= rules.maxTurns()) {
            return at(new Ended(Ending.limitReached(
                    "max_turns",
                    "Network '" + position.name() + "' had not finished after its limit of " + rules.maxTurns()
                            + " turns (maxTurns).")));
        }
        boolean consulting = routed.kind().equals(Route.CONSULT);
        List<String> agents = routed.agents();
        List<Frame> members = new ArrayList<>();
        for (int i = 0; i < agents.size(); i++) {
            String id = agents.size() == 1 ? numbered("turn") : StepIds.child(numbered("turn"), "lane" + i);
            var member = new FramePosition(
                    id,
                    agents.get(i),
                    position.depth(),
                    true,
                    rules.model().isEmpty() ? position.model() : rules.model(),
                    consulting ? 0 : rules.roundsPerTurn(),
                    consulting ? Jsons.asText(routed.value()) : "",
                    position);
            members.add(AgentFrame.open(member, conversation.joined(), scope.branch()));
        }
        var counted = new TurnHistory(history.turns() + 1, routed.queued(), history.lastTurns(), history.output());
        return new NetworkFrame(
                position, conversation, scope, rules, counted, new Running(List.copyOf(members), consulting));
    }

    /** The conversation ends with what the caller gets, also when that is the router's own value. */
    private NetworkFrame finished(JsonValue given) {
        JsonValue output = given.getValueType() == JsonValue.ValueType.NULL ? history.output() : given;
        FrameConversation whole = output.equals(history.output())
                ? conversation
                : conversation.plus(
                        numbered(StepIds.ROUTE),
                        Message.assistant(Jsons.asText(output)).withAuthor(position.name()));
        return new NetworkFrame(position, whole, scope, rules, history, new Ended(Ending.completed(output)));
    }

    /** Once all members have completed, they are merged in the order that the router gave. */
    private NetworkFrame ran(Running running) {
        List<Frame> members = running.members();
        if (!members.stream().allMatch(Frame::hasCompleted)) {
            return at(running);
        }
        StateScope merged = scope.after(at(running).unmerged());
        List<Turn> turns = members.stream().map(NetworkFrame::turnOf).toList();
        if (running.consulting()) {
            return new NetworkFrame(
                    position, conversation, merged, rules, history, new Deciding(Optional.of(turns.get(0))));
        }
        JsonValue output = members.stream()
                .flatMap(member -> member.ownEnding().flatMap(Ending::output).stream())
                .reduce(history.output(), (earlier, later) -> later);
        return new NetworkFrame(
                position,
                conversation.plus(messagesOf(running)),
                merged,
                rules,
                new TurnHistory(history.turns(), history.queue(), turns, output),
                new Deciding(Optional.empty()));
    }

    /** The calls made inside a network are its own affair, so that an exit from an inner loop ends only that. */
    private static Turn turnOf(Frame member) {
        Message answer = Message.assistant(Jsons.asText(member.output()))
                .withAuthor(member.position().name());
        return Turn.of(
                answer, member instanceof AgentFrame ? member.conversation().callsOfTurn() : List.of());
    }

    private static List<Message> messagesOf(Running running) {
        return running.members().stream()
                .flatMap(member -> member.addedMessages().stream())
                .toList();
    }

    private NetworkFrame at(Stage next) {
        return new NetworkFrame(position, conversation, scope, rules, history, next);
    }

    private String numbered(String name) {
        return StepIds.child(position.id(), name + history.turns());
    }
}
