package dev.mortise.modules.loading;

import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The modules that the framework holds. Stopping one never holds up the host. */
public final class LoadedModules {
    private static final Logger LOG = Logger.getLogger(LoadedModules.class.getName());
    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(10);

    private final Map<String, LoadedModule> modules = new LinkedHashMap<>();
    private final HostThreads threads;

    public LoadedModules(HostThreads threads) {
        this.threads = threads;
    }

    public List<LoadedModule> all() {
        return List.copyOf(modules.values());
    }

    public Optional<LoadedModule> find(@Nullable String id) {
        return Optional.ofNullable(modules.get(id));
    }

    public void add(LoadedModule module) {
        modules.put(module.id(), module);
    }

    /** Forgets modules at once, and stops them in the background, importers first. */
    public Optional<Thread> unload(Collection<LoadedModule> unwanted) {
        if (unwanted.isEmpty()) {
            return Optional.empty();
        }
        unwanted.forEach(module -> modules.remove(module.id()));
        List<LoadedModule> ordered = unwanted.stream()
                .sorted(Comparator.comparing(module -> -module.closure().size()))
                .toList();
        return Optional.of(threads.start("unload", () -> ordered.forEach(this::stop)));
    }

    public void unloadAll() {
        unload(all()).ifPresent(thread -> HostThreads.join(thread, STOP_TIMEOUT.multipliedBy(2)));
    }

    private void stop(LoadedModule module) {
        Thread thread = threads.start("stop " + module, module::unload);
        if (!HostThreads.join(thread, STOP_TIMEOUT)) {
            LOG.warning(() ->
                    "The module " + module + " does not stop" + HostThreads.position(thread) + ". It stays in memory.");
            thread.interrupt();
        }
    }
}
