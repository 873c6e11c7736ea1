package dev.mortise.modules;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Unloads the versions that are no longer active, once no run, call or observer needs them. */
final class ModuleDrainer {
    /** A run that read the catalog just before a swap has not stored its pins yet. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    private static final Duration DRAIN_EVERY = Duration.ofMillis(500);

private final ModuleActivator stage;
private final LoadedModules loaded;
private final ArchiveCache archives;
private final Supplier<Set<String>> pinnedIds;
private long drainedAt = System.nanoTime();

ModuleDrainer(ModuleActivator stage, LoadedModules loaded, ArchiveCache archives, Supplier<Set<String>> pinnedIds) {
this.stage = stage; this.loaded = loaded; this.archives = archives; this.pinnedIds = pinnedIds; }

    /** Unloads what has drained, and what a transition loaded in vain. */
    void sweep() throws IOException {
        if (!stage.lineup().lingering().isEmpty() && System.nanoTime() - drainedAt > DRAIN_EVERY.toNanos()) {
            drainedAt = System.nanoTime();
            drain(stage.lineup()); }
HostSnapshot lineup = stage.lineup();
        Set<LoadedModule> running = new HashSet<>(lineup.active());
        running.addAll(lineup.lingering());
        loaded.unload(loaded.all().stream()
                .filter(module -> !running.contains(module))
                .toList());
        Set<String> hashes = Stream.concat(
                        lineup.offers().all().stream().map(Candidate::archive),
                        running.stream().map(LoadedModule::archive))
                .map(ModuleArchive::hash)
                .collect(Collectors.toSet());
        archives.retain(hashes);
    }

    private void drain(HostSnapshot lineup) {
        // The grace must have passed before the pins are read, or it would cover nothing.
        List<LoadedModule> needed = new ArrayList<>(lineup.active());
        lineup.lingering().stream().filter(this::isBusy).forEach(needed::add);
        Set<String> pinned = pinnedIds.get();
        lineup.lingering().stream()
                .filter(module -> pinned.contains(module.id()))
                .forEach(needed::add);
        Set<LoadedModule> running = LoadedModule.withProviders(needed);
        if (!running.containsAll(lineup.lingering())) {
            stage.publish(lineup.offers(), lineup.active(), running, null);
        }
    }

    private boolean isBusy(LoadedModule module) {
        ObserverQueue mailbox = stage.lineup().mailboxes().get(module);
        return module.wasActiveWithin(GRACE)
                || (mailbox != null && !mailbox.isEmpty())
                || !module.container().isIdle();
    }

}
