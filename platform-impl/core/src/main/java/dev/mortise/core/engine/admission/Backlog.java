package dev.mortise.core.engine.admission;

import dev.mortise.api.Failure;
import dev.mortise.api.Settings;
import dev.mortise.core.engine.Dispatcher;
import dev.mortise.core.engine.followup.SessionQueue;
import dev.mortise.core.threads.EngineThreads;
import java.time.Duration;

/** The accepted runs that have yet to start, wherever they wait. */
public final class Backlog {
    private final SessionQueue sessions;
    private final Dispatcher dispatcher;
    private final EngineThreads threads;
    private final AdmissionControl admission;
    private final int limit;

    /** @throws IllegalArgumentException if {@code mortise.limits.backlog} is wrong */
    public Backlog(
            SessionQueue sessions,
            Dispatcher dispatcher,
            EngineThreads threads,
            AdmissionControl admission,
            Settings settings) {
        this.sessions = sessions;
        this.dispatcher = dispatcher;
        this.threads = threads;
        this.admission = admission;
        limit = settings.integer("mortise.limits.backlog", 1).orElse(50_000);
    }

    public int size() {
        return (int) sessions.size() + dispatcher.backlog() + threads.backlog();
    }

    /** @throws Failure if no run can be taken on just now */
    public void requireRoom() {
        admission.requireOpen();
        if (size() >= limit) {
            throw Failure.retryable(
                            Failure.OVERLOADED,
                            limit + " runs are waiting to start, which is the limit (mortise.limits.backlog).")
                    .retryAfter(Duration.ofSeconds(1));
        }
    }
}
