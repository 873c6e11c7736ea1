package dev.mortise.core.engine.admission;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.mortise.api.Failure;
import dev.mortise.api.Settings;
import dev.mortise.api.User;
import dev.mortise.core.engine.Dispatcher;
import dev.mortise.core.engine.followup.SessionQueue;
import dev.mortise.core.threads.EngineThreads;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;

/** The accepted runs that have yet to start, wherever they wait. No user may have more than four times the room that is left. */
public final class Backlog {
    private static final int SHARE = 4;

    private final SessionQueue sessions;
    private final Dispatcher dispatcher;
    private final EngineThreads threads;
    private final AdmissionControl admission;
    private final int limit;

    /** Counted only when the backlog is nearly full, and then once a second, with what was accepted since. */
    private final Cache<String, AtomicLong> byUser = Caffeine.newBuilder()
            .executor(Runnable::run)
            .expireAfterWrite(Duration.ofSeconds(1))
            .build();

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

    /** @throws Failure if no run of this user's can be taken on just now */
    public void requireRoom(User user) {
        admission.requireOpen();
        int all = size();
        long allowed = (long) SHARE * (limit - all);
        if (all >= limit) {
            throw full(limit + " runs are waiting to start, which is the limit");
        }
        if (all >= allowed
                && byUser.get(user.id(), this::countOf).getAndUpdate(own -> own < allowed ? own + 1 : own) >= allowed) {
            throw full(
                    "So many of this user's runs are waiting to start that they have used up their share of the limit");
        }
    }

    /** For a run that is part of one that was accepted, which no backlog refuses. */
    public void requireOpen() {
        admission.requireOpen();
    }

    private AtomicLong countOf(String user) {
        return new AtomicLong(sessions.sizeOf(user) + dispatcher.backlogOf(user) + threads.backlogOf(user));
    }

    private static Failure full(String why) {
        return Failure.retryable(Failure.OVERLOADED, why + " (mortise.limits.backlog).")
                .retryAfter(Duration.ofSeconds(1));
    }
}
