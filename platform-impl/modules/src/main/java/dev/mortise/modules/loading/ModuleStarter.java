package dev.mortise.modules.loading;

import static java.util.Objects.requireNonNull;

import dev.mortise.api.Failure;
import dev.mortise.modules.archive.ModuleArchive;
import dev.mortise.modules.candidate.ActivationFailure;
import dev.mortise.modules.config.HostSettings;
import dev.mortise.modules.port.InjectableServices;
import dev.mortise.modules.port.StartPurpose;
import dev.mortise.modules.port.UnusableModule;
import java.time.Duration;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** Starts modules, providers first, each on a thread of its own and within the timeout. */
public final class ModuleStarter {
    /** How long a change waits for a start before it lets other changes pass. */
    private static final Duration SHORT_WAIT = Duration.ofSeconds(3);

    private static final Duration AFTER_OUTAGE = Duration.ofSeconds(10);

    private final LoadedModules loaded;
    private final Function<String, InjectableServices> services;
    private final HostThreads threads;
    private final Duration timeout;
    private final Map<LoadedModule, Start> inProgress = new HashMap<>();

    /** By id, so that a module that hangs is not started again at every change. */
    private final Map<String, FailedStart> failedStarts = new HashMap<>();

    private record Start(LoadedModule module, Thread thread, CompletableFuture<?> done, long begun) {}

    private record FailedStart(List<ModuleArchive> closure, ActivationFailure failure, boolean outage, long ended) {}

    /** @param services what the module of a name can inject */
    public ModuleStarter(
            LoadedModules loaded,
            Function<String, InjectableServices> services,
            HostThreads threads,
            Duration timeout) {
        this.loaded = loaded;
        this.services = services;
        this.threads = threads;
        this.timeout = timeout;
    }

    /**
     * Starts modules and their providers. One that fails is unloaded, with all that import from it.
     *
     * @param awaitSlowStarts whether to wait for a slow start, rather than leave it running
     * @return those that failed or are still starting, but not their importers
     */
    public Map<LoadedModule, ActivationFailure> start(
            Collection<LoadedModule> wanted, StartPurpose purpose, boolean awaitSlowStarts) {
        Map<LoadedModule, ActivationFailure> failures = new HashMap<>();
        Set<LoadedModule> pending = LoadedModule.withProviders(wanted);
        while (true) {
            pending.forEach(module -> Optional.ofNullable(failedStarts.get(module.id()))
                    .ifPresent(failed -> failures.put(module, failed.failure())));
            pending.removeIf(module -> (module.isStarted() && !inProgress.containsKey(module))
                    || !Collections.disjoint(module.closure(), failures.keySet()));
            if (pending.isEmpty()) {
                return failures;
            }
            List<Start> batch = nextBatch(pending).stream()
                    .map(module -> inProgress.computeIfAbsent(module, unused -> boot(module, purpose)))
                    .toList();
            for (Start start : batch) {
                if (!await(start, awaitSlowStarts ? timeout : SHORT_WAIT)) {
                    failures.put(start.module(), ActivationFailure.STARTING);
                }
            }
        }
    }

    /** @return whether a start that was left running has ended, one way or the other */
    public boolean collectFinished() {
        int before = inProgress.size();
        List.copyOf(inProgress.values()).forEach(start -> await(start, Duration.ZERO));
        return inProgress.size() < before;
    }

    public boolean isIdle() {
        return inProgress.isEmpty();
    }

    /** Lets the modules that failed to start with one of these JARs try again. */
    public void allowRetry(Predicate<ModuleArchive> jars) {
        failedStarts.values().removeIf(start -> start.closure().stream().anyMatch(jars));
    }

    /** Lets the modules that met an outage a while ago try again, and says whether there are any. */
    public boolean allowRetryAfterOutages() {
        return failedStarts
                .values()
                .removeIf(start -> start.outage() && System.nanoTime() - start.ended() > AFTER_OUTAGE.toNanos());
    }

    public void interruptAll() {
        inProgress.values().forEach(start -> start.thread().interrupt());
    }

    /** No more than can run at once, since each must start within the timeout. */
    private static List<LoadedModule> nextBatch(Set<LoadedModule> pending) {
        List<LoadedModule> ready = pending.stream()
                .filter(module -> Collections.disjoint(module.providers(), pending))
                .limit(Runtime.getRuntime().availableProcessors())
                .toList();
        // If none is ready, modules import from each other. The smallest closure belongs to such a cycle.
        return !ready.isEmpty()
                ? ready
                : List.of(Collections.min(
                        pending, Comparator.comparing(module -> module.closure().size())));
    }

    private Start boot(LoadedModule module, StartPurpose purpose) {
        var exporters = module.providers().stream()
                .filter(LoadedModule::isStarted)
                .map(LoadedModule::container)
                .toList();
        InjectableServices injectable = services.apply(module.archive().name());
        var thread = new AtomicReference<Thread>();
        CompletableFuture<?> done = module.start(
                () -> module.bundle().start(module.identity(), injectable, exporters, purpose),
                work -> thread.set(threads.start("start " + module, work)));
        return new Start(module, requireNonNull(thread.get()), done, System.nanoTime());
    }

    /** @return whether the start has ended within {@code age} of its beginning */
    private boolean await(Start start, Duration age) {
        Supplier<Duration> taken = () -> Duration.ofNanos(System.nanoTime() - start.begun());
        try {
            start.done()
                    .get(
                            Collections.min(List.of(age, timeout))
                                    .minus(taken.get())
                                    .toMillis(),
                            TimeUnit.MILLISECONDS);
        } catch (ExecutionException e) {
            fail(
                    start.module(),
                    e.getCause() instanceof UnusableModule unusable
                            ? unusable.reasons()
                            : List.of("It failed to start: " + e.getCause()),
                    e.getCause() instanceof UnusableModule unusable && unusable.isOutage());
        } catch (TimeoutException e) {
            if (age.compareTo(timeout) < 0 && taken.get().compareTo(timeout) < 0) {
                return false;
            }
            fail(
                    start.module(),
                    List.of("It did not start within " + timeout + HostThreads.position(start.thread())
                            + ". Move slow work out of its start, or raise " + HostSettings.START_TIMEOUT + "."),
                    false);
            start.thread().interrupt();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Failure.retryable(Failure.UNAVAILABLE, "The change of modules was interrupted.");
        }
        inProgress.remove(start.module());
        return true;
    }

    private void fail(LoadedModule module, List<String> reasons, boolean outage) {
        failedStarts.put(
                module.id(),
                new FailedStart(
                        module.closure().stream().map(LoadedModule::archive).toList(),
                        module.providers().isEmpty() && !outage
                                ? ActivationFailure.permanent(reasons)
                                : ActivationFailure.dependingOnOthers(reasons),
                        outage,
                        System.nanoTime()));
        loaded.unload(loaded.all().stream()
                .filter(each -> each.closure().contains(module))
                .toList());
    }
}
