package dev.mortise.core.step.network;

import static java.util.Objects.requireNonNull;

import dev.mortise.api.Failure;
import dev.mortise.api.Route;
import dev.mortise.api.Router;
import dev.mortise.api.RouterContext;
import dev.mortise.core.catalog.AgentDefinition;
import dev.mortise.core.catalog.Extension;
import dev.mortise.core.catalog.Spelling;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.Outcome;
import dev.mortise.core.machine.frame.Step;
import dev.mortise.core.machine.frame.StepIds;
import dev.mortise.core.step.agent.AgentAvailability;
import dev.mortise.core.step.execution.StepExecution;
import dev.mortise.core.step.execution.StepHandler;
import dev.mortise.core.step.execution.WaitRequests;
import dev.mortise.core.step.extension.ContextProxy;
import jakarta.json.JsonValue;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Asks a network's router, and checks its decision. */
public record RouteStep(StepExecution execution, Step.Decide task) implements StepHandler {
    @Override
    public boolean needsNoExtensionCode() {
        return false;
    }

    @Override
    public List<Fact> run() {
        AgentDefinition.Routing routing = execution.agent().routing().orElseThrow();
        Extension<Router> bean = routing.router();
        var router =
                new Extension<>(bean.origin(), execution.agent().name(), false, bean.type(), null, bean.instance());
        return execution.call(router, execution.agent(), "router", "", "", (instance, given) -> {
            ContextProxy proxy = ContextProxy.behind(given);
            var context = new RouterCallContext(proxy.context(), execution, routing.network(), task);
            Route route =
                    requireNonNull(instance.route(proxy.around(RouterContext.class, context)), "It returned null");
            execution
                    .services()
                    .observer()
                    .happened("route.chosen", Map.of("kind", route.kind(), "agents", String.join(",", route.agents())));
            JsonValue value = bean.origin().mapping().toJson(route.value().orElse(null));
            return route.question()
                    .map(question -> execution.pause(
                            WaitRequests.question(execution, Optional.empty(), question, Jsons.asText(value))))
                    .orElseGet(() -> execution.finish(outcomeOf(route, value, context)));
        });
    }

    private Outcome outcomeOf(Route route, JsonValue value, RouterCallContext context) {
        String network = execution.agent().name();
        List<String> named = route.agents();
        if (route.kind().equals(Route.CONTINUE_AS_NEW)
                && !execution.view().frame().equals(StepIds.ROOT)) {
            throw Failure.permanent(
                    Failure.INVALID, "Only the network that a run was started with can continue as new.");
        } else if (route.kind().equals(Route.CONSULT)) {
            requireAvailable(named.get(0));
            return new Outcome.Routed(
                    network, Route.CONSULT, named, task.queued(), Jsons.text(context.brief()), Duration.ZERO);
        } else if (route.value().isPresent()) {
            return new Outcome.Routed(network, route.kind(), List.of(), List.of(), value, route.delay());
        }
        named.forEach(name -> requireMember(name, context.members()));
        if (route.kind().equals(Route.TOGETHER) && !named.isEmpty()) {
            named.forEach(this::requireAvailable);
            return new Outcome.Routed(network, Route.TOGETHER, named, task.queued(), value, Duration.ZERO);
        }
        List<String> queue =
                Stream.concat(task.queued().stream(), named.stream()).toList();
        if (queue.isEmpty()) {
            return new Outcome.Routed(network, Route.FINISH, queue, queue, value, Duration.ZERO);
        }
        requireAvailable(queue.get(0));
        return new Outcome.Routed(
                network, Route.TO, queue.subList(0, 1), queue.subList(1, queue.size()), value, Duration.ZERO);
    }

    private static void requireMember(String name, List<String> members) {
        if (!members.contains(name)) {
            throw Failure.permanent(
                    Failure.NOT_FOUND,
                    "It chose '" + name + "', which is not among the members " + members + "."
                            + Spelling.hint(name, members));
        }
    }

    private void requireAvailable(String name) {
        new AgentAvailability(execution).whyUnavailable(name).ifPresent(whyUnavailable -> {
            throw Failure.permanent(Failure.INVALID, "It chose '" + name + "', which " + whyUnavailable + ".");
        });
    }
}
