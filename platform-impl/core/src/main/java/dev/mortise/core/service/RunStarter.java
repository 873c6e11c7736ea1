package dev.mortise.core.service;

import dev.mortise.api.Failure;
import dev.mortise.api.Message;
import dev.mortise.api.Run;
import dev.mortise.api.RunRequest;
import dev.mortise.api.User;
import dev.mortise.core.catalog.AgentDefinition;
import dev.mortise.core.catalog.Catalog;
import dev.mortise.core.engine.CommitBuilder;
import dev.mortise.core.engine.RunCoordinator;
import dev.mortise.core.engine.RunLoader;
import dev.mortise.core.engine.SessionQueue;
import dev.mortise.core.engine.events.RunObserver;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.machine.fact.CallerOverrides;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.RunHeader;
import dev.mortise.core.machine.fact.WaitRequest;
import dev.mortise.core.machine.frame.StepIds;
import dev.mortise.core.store.RunSummary;
import dev.mortise.core.store.SessionId;
import dev.mortise.core.store.jdbc.table.JournalTable;
import dev.mortise.core.store.jdbc.table.RunTable;
import dev.mortise.core.store.jdbc.table.SessionTable;
import jakarta.json.JsonValue;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Accepts new runs: those that are asked for, and forks. */
public final class RunStarter {
    private static final SecureRandom RANDOM = new SecureRandom();

    private final RunLoader store;
    private final RunCoordinator driver;
    private final SessionQueue turns;
    private final Supplier<Catalog> catalog;
    private final RunObserver observer;
    private final Runnable admission;

    /** Held for reading from a look at the catalog until the run that is pinned by it has been stored. */
    private final ReadWriteLock pinning = new ReentrantReadWriteLock();

    /** @param admission throws if no run can be taken on just now */
    public RunStarter(
            RunLoader store,
            RunCoordinator driver,
            SessionQueue turns,
            Supplier<Catalog> catalog,
            RunObserver observer,
            Runnable admission) {
        this.store = store;
        this.driver = driver;
        this.turns = turns;
        this.catalog = catalog;
        this.observer = observer;
        this.admission = admission;
        driver.startSequelsWith(this::continuation);
    }

    /** An id that sorts by time, which keeps the store's indexes compact, in the form of a version 7 UUID. */
    static String newId() {
        ByteBuffer random = ByteBuffer.allocate(10);
        RANDOM.nextBytes(random.array());
        return new UUID(
                        (System.currentTimeMillis() << 16) | 0x7000 | (random.getShort() & 0xFFF),
                        (random.getLong() >>> 2) | Long.MIN_VALUE)
                .toString();
    }

    /** @return the new run, or the earlier one that was asked for under the same idempotency key */
    Run start(User user, RunRequest request, String runId) {
        RunRequestChecks.check(user, request);
        Optional<JournalTable.Request> keyed =
                request.idempotencyKey().map(key -> new JournalTable.Request(key, RunRequestChecks.digest(request)));
        return once(user, keyed, () -> startNew(user, request, runId, keyed));
    }

    private Run once(User user, Optional<JournalTable.Request> keyed, Supplier<Run> start) {
        Supplier<Optional<Run>> earlier = () -> keyed.flatMap(asked -> earlier(user, asked));
        try {
            return earlier.get().orElseGet(start);
        } catch (Failure failure) {
            if (failure.code().equals(Failure.KEY_REUSED)) {
                return earlier.get().orElseThrow(() -> failure);
            }
            throw failure;
        }
    }

    /** The copy belongs to whoever forks, and has new idempotency keys, since they are made from its id. */
    Run fork(User user, String sourceId, long afterSeq) {
        RunForker point = RunForker.of(store.entries(sourceId, 0, Integer.MAX_VALUE), afterSeq);
        admission.run();
        return RunSummary.of(pinned(
                user,
                point.start().run().agent(),
                newId(),
                newId(),
                "",
                null,
                (run, batch) -> point.open(run, batch, catalog.get())));
    }

    /** It is part of a run that was accepted, so no backlog refuses it. */
    String continuation(RunState source, String input, WaitRequest delay) {
        User user = source.run().user();
        var asked = new JournalTable.Request("continues " + source.run().id(), "");
        String runId = newId();
        BiConsumer<RunHeader, CommitBuilder> opening =
                (run, batch) -> batch.add(new Fact.RunStarted(run, Message.user(input), JsonValue.EMPTY_JSON_OBJECT))
                        .add(new Fact.SessionJoined(0, source.values().lasting()))
                        .add(new Fact.WaitOpened(StepIds.INPUT, delay))
                        .requestedAs(asked);
        return once(
                        user,
                        Optional.of(asked),
                        () -> RunSummary.of(pinned(user, source.run().agent(), runId, runId, "", null, opening)))
                .id();
    }

    /** How many runs that have not ended are pinned to each origin, with none on its way to being so. */
    public Map<String, Long> pins() {
        pinning.writeLock().lock();
        try {
            return store.runs().pinned();
        } finally {
            pinning.writeLock().unlock();
        }
    }

    /** Runs something that relies on the catalog's present modules until it has committed. */
    <T> T whilePinning(Supplier<T> work) {
        pinning.readLock().lock();
        try {
            return work.get();
        } finally {
            pinning.readLock().unlock();
        }
    }

    private Run startNew(User user, RunRequest request, String runId, Optional<JournalTable.Request> keyed) {
        admission.run();
        CallerOverrides overrides = RunRequestChecks.overrides(user, request);
        var session = new SessionId(user.id(), request.sessionId().orElse(runId));
        RunState state = pinned(
                user,
                request.agent(),
                runId,
                session.id(),
                request.traceparent().orElse(null),
                request.parent().orElse(null),
                (run, batch) -> {
                    batch.add(new Fact.RunStarted(run, request.input(), request.state()));
                    if (!overrides.equals(CallerOverrides.NONE)) {
                        batch.add(new Fact.Briefed(overrides));
                    }
                    if (request.sessionId().isPresent()) {
                        batch.with(SessionTable.entering(session, batch.time()));
                    }
                    request.parent().ifPresent(parent -> batch.with(RunTable.whileUnended(parent, user.id())));
                    keyed.ifPresent(asked -> batch.with(RunTable.unlessRequested(user.id(), asked.key()))
                            .requestedAs(asked));
                    if (request.sessionId().isEmpty()) {
                        batch.add(new Fact.SessionJoined(0, Map.of()));
                    } else if (request.ifBusy() == RunRequest.IfBusy.REJECT) {
                        batch.with(SessionTable.unlessBusy(session));
                    }
                });
        if (state.status() != Run.Status.QUEUED) {
            return RunSummary.of(state);
        }
        // The run is stored, so the caller must hear that it was accepted, whatever becomes of these.
        try {
            if (request.ifBusy() == RunRequest.IfBusy.CANCEL) {
                cancelEarlier(user, session, runId);
            }
            turns.admit(session);
            return driver.find(runId).orElseGet(() -> RunSummary.of(state));
        } catch (Failure storeDown) {
            return RunSummary.of(state);
        }
    }

    /** Latest first, so that the end of one does not let the next in. */
    private void cancelEarlier(User user, SessionId session, String runId) {
        List<String> unended = store.sessions().unended(session, Integer.MAX_VALUE);
        for (int i = unended.indexOf(runId) - 1; i >= 0; i--) {
            driver.cancel(unended.get(i), user);
        }
    }

    private RunState pinned(
            User user,
            String agentName,
            String runId,
            String sessionId,
            @Nullable String traceparent,
            @Nullable String parent,
            BiConsumer<RunHeader, CommitBuilder> opening) {
        return whilePinning(() -> {
            AgentDefinition agent = catalog.get().agent(agentName);
            Access.requireAllowed(user, agent);
            var pins = agent.reach().stream()
                    .map(origin -> new RunHeader.Pin(origin.id(), origin.name(), origin.version()))
                    .toList();
            var run = new RunHeader(
                    runId,
                    agentName,
                    agent.isNetwork(),
                    sessionId,
                    user,
                    pins,
                    observer.openTrace(runId, agentName, agent.isNetwork(), traceparent)
                            .orElse(null),
                    0,
                    parent);
            try {
                return driver.begin(runId, batch -> opening.accept(run, batch));
            } catch (IllegalArgumentException unstorable) {
                throw Failure.permanent(Failure.INVALID, "The request was refused. " + unstorable.getMessage());
            }
        });
    }

    private Optional<Run> earlier(User user, JournalTable.Request asked) {
        return store.runs().requested(user.id(), asked.key()).flatMap(earlier -> {
            if (!earlier.digest().equals(asked.digest())) {
                throw Failure.permanent(
                        Failure.KEY_REUSED,
                        "This idempotency key was used for a different request, which started run " + earlier.runId()
                                + ".");
            }
            return driver.find(earlier.runId());
        });
    }
}
