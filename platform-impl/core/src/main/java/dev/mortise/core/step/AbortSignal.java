package dev.mortise.core.step;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The signal to stop a piece of work. Its actions run once, and off the thread that gives it. */
public final class AbortSignal {
    private static final Logger LOG = Logger.getLogger(AbortSignal.class.getName());

    private final Executor executor;
    private final List<Runnable> actions = new ArrayList<>(2);
    private @Nullable Thread worker;
    private volatile boolean fired;

    public AbortSignal(Executor executor) {
        this.executor = executor;
    }

    public boolean isFired() {
        return fired;
    }

    public synchronized void fire() {
        if (!fired) {
            fired = true;
            if (worker != null) {
                worker.interrupt();
            }
            actions.forEach(this::perform);
            actions.clear();
        }
    }

    public synchronized void onFire(Runnable action) {
        if (fired) {
            perform(action);
        } else {
            actions.add(action);
        }
    }

    /** Does the work on this thread, which is interrupted if the signal comes meanwhile, and never afterwards. */
    public <T> T during(Callable<T> work) throws Exception {
        synchronized (this) {
            check();
            worker = Thread.currentThread();
        }
        try {
            return work.call();
        } finally {
            synchronized (this) {
                worker = null;
                actions.clear();
                Thread.interrupted();
            }
        }
    }

    public void check() {
        if (fired) {
            throw new CancellationException("The work was given up");
        }
    }

    private void perform(Runnable action) {
        executor.execute(() -> {
            try {
                action.run();
            } catch (RuntimeException e) {
                LOG.log(Level.WARNING, "An onAbort action failed", e);
            }
        });
    }
}
