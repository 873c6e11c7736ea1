package dev.mortise.core.engine.events;

import dev.mortise.api.Failure;
import dev.mortise.api.Run;
import dev.mortise.api.RunEvent;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.machine.fact.JournalEntry;
import dev.mortise.core.machine.frame.StepIds;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Passes one listener a run's events in order, on a thread of its own while there are any. When it begins, or has
 * fallen too far behind to queue them, it catches up from the journal.
 */
public final class EventSubscription implements RunSubscriptions.Subscriber {
    private static final int LONGEST_QUEUE = 16_384;
    private static final int COMMITS_PER_READ = 64;

    private final String runId;
    private final Consumer<RunEvent> listener;
    private final Predicate<Run> stopsAt;
    private final StoredEntries journal;
    private final Supplier<Run> current;
    private final Executor executor;
    private final CompletableFuture<Run> done = new CompletableFuture<>();

    private final Queue<Runnable> queue = new ArrayDeque<>();
    private final AtomicLong announced = new AtomicLong();
    private boolean delivering;

    // Only the delivering thread touches these.
    private final Map<String, StringBuilder> streamed = new HashMap<>();
    private final Set<String> completed = new HashSet<>();
    private final Set<String> withheld = new HashSet<>();
    private long delivered;
    private long caughtUpTo;

    public EventSubscription(
            String runId,
            long afterSeq,
            Consumer<RunEvent> listener,
            Predicate<Run> stopsAt,
            StoredEntries journal,
            Supplier<Run> current,
            Executor executor) {
        this.runId = runId;
        this.delivered = afterSeq;
        this.listener = listener;
        this.stopsAt = stopsAt;
        this.journal = journal;
        this.current = current;
        this.executor = executor;
    }

    public CompletableFuture<Run> done() {
        return done;
    }

    /** Delivers what was stored before this began to watch. */
    public void catchUp() {
        enqueue(this::catchUpFromJournal);
    }

    @Override
    public boolean wantsText() {
        return true;
    }

    @Override
    public void committed(List<JournalEntry> entries, Optional<Run> settled) {
        long last = entries.get(entries.size() - 1).seq();
        if (announced.getAndAccumulate(last, Math::max) >= last) {
            return; // a run that is loaded into memory is announced whole, each time
        }
        enqueue(() -> {
            if (entries.get(0).seq() > delivered + 1) {
                catchUpFromJournal();
                return;
            }
            for (RunEvent event : RunEventMapper.of(runId, entries)) {
                if (event.seq() > delivered) {
                    deliverUnstreamedText(event);
                    deliver(event);
                }
            }
            delivered = Math.max(delivered, last);
            settled.filter(run -> last >= caughtUpTo).ifPresent(this::settle);
        });
    }

    @Override
    public void live(RunEvent event, long afterSeq) {
        enqueue(() -> {
            String step = event.data().getString("step");
            if (afterSeq >= caughtUpTo && !(event.type().startsWith("text.") && completed.contains(step))) {
                switch (event.type()) {
                    case "text.delta" ->
                        streamed.computeIfAbsent(step, first -> new StringBuilder())
                                .append(event.data().getString("text"));
                    case "text.reset" -> streamed.remove(step);
                    default -> {}
                }
                deliver(event);
            }
        });
    }

    @Override
    public void closed(Failure why) {
        done.completeExceptionally(why);
    }

    /** The run is read first: if it had settled by then, the events that follow hold all that led to it. */
    private void catchUpFromJournal() {
        Run run = current.get();
        while (!done.isDone()) {
            List<JournalEntry> entries = journal.entries(runId, delivered, COMMITS_PER_READ);
            if (entries.isEmpty()) {
                break;
            }
            RunEventMapper.of(runId, entries).forEach(this::deliver);
            delivered = entries.get(entries.size() - 1).seq();
            caughtUpTo = delivered;
        }
        if (run.status().isSettled()) {
            settle(run);
        }
    }

    private void settle(Run run) {
        if (run.status().hasEnded() || stopsAt.test(run)) {
            done.complete(run);
        }
    }

    /** Text that was held back for review, that the model did not stream, or that its commit has overtaken, comes as one piece. */
    private void deliverUnstreamedText(RunEvent event) {
        JsonObject data = event.data();
        if (event.type().equals(RunEventMapper.MODEL_COMPLETED)) {
            String round = data.getString("step");
            completed.add(round);
            if (data.getBoolean("withheld")) {
                withheld.add(round);
            }
            deliverRest(round, event);
        } else if (event.type().equals(RunEventMapper.TURN_COMPLETED)
                && withheld.remove(StepIds.parentOf(data.getString("step")))) {
            deliverRest(StepIds.parentOf(data.getString("step")), event);
        }
    }

    private void deliverRest(String round, RunEvent event) {
        String begun = Objects.toString(streamed.remove(round), "");
        String whole = event.data().getString("text");
        if (whole.length() > begun.length() && whole.startsWith(begun)) {
            JsonObjectBuilder delta = Jsons.object()
                    .add("offset", begun.length())
                    .add("step", round)
                    .add("agent", event.data().getString("agent"))
                    .add("text", whole.substring(begun.length()));
            deliver(new EngineEvent(runId, 0, "text.delta", event.time(), delta.build()));
        }
    }

    private void deliver(RunEvent event) {
        if (!done.isDone()) {
            listener.accept(event);
        }
    }

    private synchronized void enqueue(Runnable delivery) {
        if (queue.size() < LONGEST_QUEUE) {
            queue.add(delivery);
        } else {
            queue.clear();
            queue.add(this::catchUpFromJournal);
        }
        if (!delivering) {
            delivering = true;
            executor.execute(this::drain);
        }
    }

    private synchronized @Nullable Runnable next() {
        Runnable next = done.isDone() ? null : queue.poll();
        delivering = next != null || done.isDone();
        return next;
    }

    private void drain() {
        try {
            for (Runnable delivery = next(); delivery != null; delivery = next()) {
                delivery.run();
            }
        } catch (RuntimeException e) {
            done.completeExceptionally(e);
        }
    }
}
