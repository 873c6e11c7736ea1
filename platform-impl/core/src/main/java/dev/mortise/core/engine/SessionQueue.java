package dev.mortise.core.engine;

import static java.util.Objects.requireNonNullElse;

import dev.mortise.api.Run;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.store.Commit;
import dev.mortise.core.store.SessionId;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Lets one run at a time into a session, in order of arrival. */
public final class SessionQueue {
    private final RunLoader store;
    private final RunCoordinator driver;
    private final BackgroundTasks chores;
    private final AtomicInteger queued = new AtomicInteger();

    /** The sessions in which a run may be queued. It spares all others a query when their run ends. */
    private final Map<SessionId, Integer> contested = new ConcurrentHashMap<>();

    public SessionQueue(RunLoader store, RunCoordinator driver, BackgroundTasks chores) {
        this.store = store;
        this.driver = driver;
        this.chores = chores;
    }

    public int queued() {
        return queued.get();
    }

    /** Lets in the session's oldest run that has not ended, unless it is in already. */
    public void admit(SessionId session) {
        for (String oldest : store.sessions().unended(session, 1)) {
            driver.change(oldest, batch -> {
                if (batch.state().status() == Run.Status.QUEUED) {
                    batch.add(store.sessions().nextPlace(session));
                }
            });
        }
    }

    /** Counts the queued runs afresh, and lets in those whose turn it is. */
    public void recover() {
        Map<SessionId, Integer> found = store.runs().queuedBySession();
        found.forEach((session, count) -> contested.merge(session, count, Math::max));
        queued.set(found.values().stream().mapToInt(Integer::intValue).sum());
        found.keySet().forEach(this::admitLater);
    }

    /** Keeps count, which only a server that sees every commit can do. */
    public void committed(Commit commit) {
        SessionId session = SessionId.of(commit.after().run());
        int change = count(commit.after()) - count(commit.before());
        if (change != 0) {
            queued.addAndGet(change);
            contested.compute(session, (key, before) -> {
                int after = requireNonNullElse(before, 0) + change;
                return after > 0 ? after : null;
            });
        }
        if (commit.endsRun() && contested.containsKey(session)) {
            admitLater(session);
        }
    }

    private void admitLater(SessionId session) {
        chores.later(() -> admit(session));
    }

    private static int count(@Nullable RunState state) {
        return state != null && state.status() == Run.Status.QUEUED ? 1 : 0;
    }
}
