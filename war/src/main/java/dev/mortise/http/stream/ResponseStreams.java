package dev.mortise.http.stream;

import static java.util.Objects.requireNonNull;

import dev.mortise.api.Runs;
import jakarta.annotation.PostConstruct;
import jakarta.annotation.PreDestroy;
import jakarta.annotation.Resource;
import jakarta.enterprise.concurrent.ManagedScheduledExecutorService;
import jakarta.enterprise.concurrent.ManagedThreadFactory;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.servlet.http.HttpServletRequest;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Opens non-blocking responses, and owns what they share: the heartbeat, the budget of bytes, and threads. */
@ApplicationScoped
public class ResponseStreams {
    /** Each holds a page of a run's events, so their number bounds the memory that catching up takes. */
    private static final int STORE_READERS = 2;

    private final OutputBudget budget = new OutputBudget(Runtime.getRuntime().maxMemory() / 8);
    private final Heartbeat heartbeat = new Heartbeat();
    private @Nullable Future<?> beating;
    private @Nullable ExecutorService storeReaders;
    private @Nullable ExecutorService writers;

    @Resource
    @Nullable
    ManagedScheduledExecutorService timer;

    @Resource
    @Nullable
    ManagedThreadFactory threads;

    /** Takes the response over from the servlet, or from a Jakarta REST route that has suspended it. */
    public AsyncResponseWriter open(HttpServletRequest request) {
        return new AsyncResponseWriter(
                request.isAsyncStarted() ? request.getAsyncContext() : request.startAsync(),
                budget,
                requireNonNull(writers),
                heartbeat);
    }

    /** @param runs the caller's view */
    public RunEventStream openRunEvents(HttpServletRequest request, Runs runs) {
        return new RunEventStream(runs, open(request), requireNonNull(storeReaders));
    }

    @PostConstruct
    void start() {
        var pool = new ThreadPoolExecutor(
                STORE_READERS,
                STORE_READERS,
                1,
                TimeUnit.MINUTES,
                new LinkedBlockingQueue<>(),
                requireNonNull(threads));
        pool.allowCoreThreadTimeOut(true);
        storeReaders = pool;
        writers = Executors.newCachedThreadPool(threads);
        beating = requireNonNull(timer)
                .scheduleWithFixedDelay(
                        heartbeat::beat, Heartbeat.PERIOD_SECONDS, Heartbeat.PERIOD_SECONDS, TimeUnit.SECONDS);
    }

    @PreDestroy
    void stop() {
        requireNonNull(beating).cancel(false);
        requireNonNull(storeReaders).shutdown();
        requireNonNull(writers).shutdown();
    }
}
