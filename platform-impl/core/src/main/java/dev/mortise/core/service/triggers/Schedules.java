package dev.mortise.core.service.triggers;

import static java.util.Objects.requireNonNull;

import dev.mortise.api.Failure;
import dev.mortise.api.Message;
import dev.mortise.api.Run;
import dev.mortise.api.RunRequest;
import dev.mortise.api.Trigger;
import dev.mortise.core.catalog.Catalog;
import dev.mortise.core.catalog.Schedule;
import dev.mortise.core.catalog.TriggerDefinition;
import dev.mortise.core.machine.Identifiers;
import dev.mortise.core.service.data.Page;
import dev.mortise.core.service.data.RunFilter;
import dev.mortise.core.store.CommitCondition;
import dev.mortise.core.store.IdempotentRequest;
import dev.mortise.core.store.Store;
import dev.mortise.core.store.TriggerStore;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;

/**
 * Starts a run for each due time. The run and the schedule's move to its next time are one commit, which is refused if another node was first.
 * Each node keeps the next times in memory, so a schedule that is not due costs nothing.
 */
public final class Schedules {
    private static final Logger LOG = Logger.getLogger(Schedules.class.getName());
    private static final Duration SECOND = Duration.ofSeconds(1);
    private static final Duration MINUTE = Duration.ofMinutes(1);

    private final Supplier<Catalog> catalog;
    private final Store store;
    private final TriggeredRuns runs;
    private final InstantSource clock;
    private final PriorityQueue<Visit> visits = new PriorityQueue<>(Comparator.comparing(Visit::time));
    private Map<String, TriggerDefinition> known = Map.of();

    private record Visit(Instant time, TriggerDefinition trigger) {}

    public Schedules(Supplier<Catalog> catalog, Store store, TriggeredRuns runs, InstantSource clock) {
        this.catalog = catalog;
        this.store = store;
        this.runs = runs;
        this.clock = clock;
    }

    /** Says how long to pause before the next. One thread at a time calls it. */
    @SuppressWarnings(
            "ReferenceEquality") // each catalog has a map of its own, and comparing its entries would cost what this
    // saves
    public Duration fireDue() {
        Catalog installed = catalog.get();
        Map<String, TriggerDefinition> triggers = installed.triggers();
        if (triggers != known) {
            if (installed.suspension().isEmpty()) {
                known.keySet().stream()
                        .filter(name -> !triggers.containsKey(name))
                        .forEach(this::retire);
            }
            plan(triggers.values());
            known = triggers;
        }
        Instant now = clock.instant();
        while (!visits.isEmpty() && !visits.element().time().isAfter(now)) {
            TriggerDefinition trigger = visits.remove().trigger();
            visits.add(new Visit(visitQuietly(trigger, now), trigger));
        }
        return visits.isEmpty()
                ? SECOND
                : Collections.min(List.of(
                        SECOND,
                        Duration.between(clock.instant(), visits.element().time())
                                .abs()
                                .plusMillis(1)));
    }

    /** Starts a run beside the planned ones. */
    Run fireNow(TriggerDefinition trigger, Optional<String> idempotencyKey) {
        Optional<IdempotentRequest> key = idempotencyKey.map(
                given -> TriggeredRuns.keyOf(trigger.trigger(), Identifiers.check("An idempotency key", given)));
        TriggerStore.State state = stateOf(trigger);
        return key.flatMap(asked -> runs.earlier(trigger.trigger(), asked)).orElseGet(() -> {
            if (trigger.trigger().ifRunning() != Trigger.IfRunning.OVERLAP && isRunning(trigger)) {
                throw Failure.permanent(
                        Failure.CONFLICT,
                        "The last run of '" + trigger.name() + "' has not ended. Wait for it, or cancel it.");
            }
            return start(trigger, Optional.empty(), key, state.with(state.paused()));
        });
    }

    /** The times that fall into a pause get no run. */
    void setPaused(TriggerDefinition trigger, boolean paused) {
        for (TriggerStore.State state = stateOf(trigger); state.paused() != paused; state = stateOf(trigger)) {
            TriggerStore.State was = state;
            Instant next = trigger.schedule()
                    .filter(any -> !paused && was.next().isBefore(clock.instant()))
                    .map(schedule -> schedule.after(clock.instant(), was.next()))
                    .orElse(state.next());
            store.triggers()
                    .replace(new TriggerStore.State(
                            state.name(), state.version() + 1, paused, state.rule(), state.last(), next));
        }
    }

    TriggerStore.State stateOf(TriggerDefinition trigger) {
        return store.triggers().find(trigger.name()).orElseGet(() -> {
            store.triggers().add(List.of(first(trigger)));
            return store.triggers().find(trigger.name()).orElseThrow();
        });
    }

    Optional<Run> lastRunOf(TriggerDefinition trigger) {
        return store.runs().list(RunFilter.ofTrigger(trigger.name()), Page.Request.first(1)).items().stream()
                .findFirst();
    }

    private void plan(Collection<TriggerDefinition> triggers) {
        List<TriggerDefinition> scheduled = triggers.stream()
                .filter(trigger -> trigger.schedule().isPresent())
                .toList();
        Map<String, TriggerStore.State> states =
                new HashMap<>(scheduled.isEmpty() ? Map.of() : store.triggers().all());
        List<TriggerStore.State> fresh = scheduled.stream()
                .filter(trigger -> !states.containsKey(trigger.name()))
                .map(this::first)
                .toList();
        if (!fresh.isEmpty()) {
            store.triggers().add(fresh);
            states.putAll(store.triggers().all());
        }
        List<Visit> planned = scheduled.stream()
                .map(trigger -> new Visit(underItsRule(trigger, requireNonNull(states.get(trigger.name()))), trigger))
                .toList();
        visits.clear();
        visits.addAll(planned);
    }

    /** If it comes back, it counts from then, and does not catch up on the time in which it was not installed. */
    private void retire(String name) {
        store.triggers()
                .find(name)
                .ifPresent(state -> store.triggers().replace(state.at("", state.last(), state.next())));
    }

    private TriggerStore.State first(TriggerDefinition trigger) {
        Instant now = clock.instant().truncatedTo(ChronoUnit.MILLIS);
        return new TriggerStore.State(
                trigger.name(),
                0,
                false,
                trigger.schedule().map(Schedule::rule).orElse(""),
                now,
                trigger.schedule().map(schedule -> schedule.after(now, now)).orElse(now));
    }

    /** A rule that has been edited counts from now, and an interval from the last due time. */
    private Instant underItsRule(TriggerDefinition trigger, TriggerStore.State state) {
        Schedule schedule = trigger.schedule().orElseThrow();
        if (schedule.rule().equals(state.rule())) {
            return state.next();
        }
        Instant now = clock.instant();
        Instant next = schedule.after(Collections.max(List.of(now, state.last())), state.last());
        return store.triggers().replace(state.at(schedule.rule(), state.last(), next)) ? next : now.plus(SECOND);
    }

    private Instant visitQuietly(TriggerDefinition trigger, Instant now) {
        try {
            return visit(trigger, now);
        } catch (RuntimeException e) {
            boolean passes = e instanceof Failure failure
                    && (failure.isRetryable() || failure.code().equals(Failure.CONFLICT));
            LOG.log(
                    passes ? Level.FINE : Level.WARNING,
                    () -> "The schedule '" + trigger.name() + "' could not start its run, and will try again: "
                            + e.getMessage());
            return now.plus(passes ? SECOND : MINUTE);
        }
    }

    /** @return when to look at it again */
    private Instant visit(TriggerDefinition trigger, Instant now) {
        Schedule schedule = trigger.schedule().orElseThrow();
        TriggerStore.State state = stateOf(trigger);
        if (!schedule.rule().equals(state.rule())) {
            // Another node has another version of it, and is left to fire it for as long as it does.
            return state.rule().isEmpty() || (state.next().plus(MINUTE).isBefore(now) && !state.paused())
                    ? underItsRule(trigger, state)
                    : now.plus(MINUTE);
        } else if (state.next().isAfter(now)) {
            return state.next();
        } else if (state.paused()) {
            return schedule.after(now, state.next());
        }
        Trigger policy = trigger.trigger();
        boolean running = policy.ifRunning() != Trigger.IfRunning.OVERLAP && isRunning(trigger);
        if (running && policy.ifRunning() == Trigger.IfRunning.WAIT) {
            return now.plus(SECOND);
        }
        Instant due = policy.ifMissed() == Trigger.IfMissed.ALL && !running
                ? state.next()
                : schedule.latest(state.next(), now);
        TriggerStore.State moved = state.at(state.rule(), due, schedule.after(due, due));
        if (running
                || (policy.ifMissed() == Trigger.IfMissed.SKIP
                        && due.plus(MINUTE).isBefore(now))) {
            return store.triggers().replace(moved) ? moved.next() : now.plus(SECOND);
        }
        start(trigger, Optional.of(due), Optional.empty(), moved);
        return moved.next();
    }

    private boolean isRunning(TriggerDefinition trigger) {
        return store.triggers().hasUnendedRun(trigger.name());
    }

    private Run start(
            TriggerDefinition trigger,
            Optional<Instant> due,
            Optional<IdempotentRequest> key,
            TriggerStore.State moved) {
        RunRequest request = RunRequest.builder(
                        trigger.agent(), Message.user(trigger.trigger().input()))
                .traceparent("")
                .build();
        return runs.start(trigger.trigger(), due, request, key, List.of(new CommitCondition.ScheduleMovesTo(moved)));
    }
}
