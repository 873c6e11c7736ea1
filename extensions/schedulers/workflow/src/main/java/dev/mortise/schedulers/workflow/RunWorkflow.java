package dev.mortise.schedulers.workflow;

import static java.util.Objects.requireNonNull;

import dev.mortise.spi.Plan;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Starts each pending step of a run as an activity, and waits for any of them, a timer or a wake-up. It knows ids alone.
 * The journal holds all else, so a workflow that continues as new carries nothing over: it begins by asking for the plan.
 *
 * <p>Histories are replayed through this code. A change to the order of its actions needs a new workflow name.
 */
public final class RunWorkflow<T> {
    private static final int MAX_PARALLEL_STEPS = 500;
    private static final long MIN_BACKOFF_MILLIS = 250;
    private static final long MAX_BACKOFF_MILLIS = 10_000;

    /** A plan is kept in the history, where this many of its steps weigh as much as an action. */
    private static final int STEPS_PER_ACTION = 20;

    private final WorkflowOperations<T> engine;
    private final int history;
    private final Map<String, T> running = new LinkedHashMap<>();
    private Plan latest = new Plan(0, false, List.of(), 0);
    private T wakeUp;
    private @Nullable T planning;
    private @Nullable T timer;
    private long timerAt;
    private boolean mustPlan = true;
    private long backoff;
    private long backoffUntil;
    private int actions;

    public RunWorkflow(WorkflowOperations<T> engine, WorkflowInput input) {
        this.engine = engine;
        history = input.history();
        wakeUp = engine.wakeUp();
    }

    /** @return true once the run has ended; false if the workflow is to continue as new */
    public boolean run() {
        while (!(latest.ended() && !mustPlan && planning == null)) {
            if (actions >= history && running.isEmpty() && planning == null && backoffUntil == 0) {
                return false;
            }
            if (backoffUntil == 0) {
                startActivities();
            }
            setTimer();
            engine.awaitAny(Stream.concat(running.values().stream(), Stream.of(wakeUp, planning, timer))
                    .filter(Objects::nonNull)
                    .toList());
            handleFinishedTasks();
        }
        return true;
    }

    /** Steps that overlap for ever would never let the history end, so past twice its length no more are started. */
    private void startActivities() {
        if (mustPlan) {
            if (planning == null) {
                planning = engine.plan();
                mustPlan = false;
            }
            return;
        }
        for (String step : latest.steps()) {
            if (actions < 2 * history && running.size() < MAX_PARALLEL_STEPS) {
                running.computeIfAbsent(step, engine::perform);
            }
        }
    }

    private void setTimer() {
        long due = backoffUntil == 0 ? latest.dueAt() : backoffUntil;
        if (due != 0 && (timer == null || due < timerAt) && (backoffUntil != 0 || planning == null)) {
            timer = engine.timer(Duration.ofMillis(Math.max(MIN_BACKOFF_MILLIS, due - engine.now())));
            timerAt = due;
        }
    }

    private void handleFinishedTasks() {
        if (engine.isDone(wakeUp)) {
            wakeUp = engine.wakeUp();
            mustPlan = true;
            actions++;
        }
        if (timer != null && engine.isDone(timer)) {
            timer = null;
            backoffUntil = 0;
            mustPlan = true;
            actions++;
        }
        if (planning != null && engine.isDone(planning)) {
            readResult(planning);
            planning = null;
        }
        for (String step : List.copyOf(running.keySet())) {
            if (engine.isDone(requireNonNull(running.get(step)))) {
                backoff = readResult(requireNonNull(running.remove(step))) ? 0 : backoff;
            }
        }
    }

    /** After a failure the workflow backs off, longer each time, and then asks what is still to do. */
    private boolean readResult(T activity) {
        Optional<Plan> plan = engine.result(activity);
        actions +=
                1 + plan.map(given -> given.steps().size() / STEPS_PER_ACTION).orElse(0);
        if (plan.isPresent()) {
            latest = plan.get().seq() >= latest.seq() ? plan.get() : latest;
        } else if (backoffUntil == 0) {
            backoff = Math.min(MAX_BACKOFF_MILLIS, Math.max(MIN_BACKOFF_MILLIS, 2 * backoff));
            backoffUntil = engine.now() + backoff;
            mustPlan = true;
        }
        return plan.isPresent();
    }
}
