package dev.mortise.modules;

import dev.mortise.core.journal.ModuleStore;
import dev.mortise.core.journal.ModuleStore.Contents;
import dev.mortise.core.journal.ModuleStore.LastActive;
import dev.mortise.core.journal.ModuleStore.Version;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Translates between the host's state and the store's rows.
 *
 * <p>Nodes that share a store share the offers that are not built in, and each keeps there the versions that it has
 * loaded, for others to fetch. Only a change of offers drops another node's versions, and that node then adds its own again.
 */
final class StoredModules {
    private final ModuleStore store;
    private final ArchiveCache archives;
    private final Supplier<Set<String>> pinned;
    private final LastActiveTracker tracker;
private ModuleStore.Stored stored;

    /** The stored offers that this node has acted on. */
    private List<ModuleStore.Offer> followed;

    /** What it made of them, which may differ, since a module can fail on one node alone. Absent while it follows. */
    private @Nullable List<ModuleStore.Offer> own;



    StoredModules(ModuleStore store, ArchiveCache archives, Supplier<Set<String>> pinned) {
        this.store = store;
        this.archives = archives;
        this.pinned = pinned;
tracker = new LastActiveTracker(store, archives);
        stored = store.load();
        followed = common(stored.contents().offers());
        own = followed;
    }

    boolean areShared() {
        return store.isShared();
    }

    /** The offers at the last change. Those of the folder and the distribution may be out of date. */
    Candidates offers() {
        return new Candidates(stored.contents().offers().stream()
                .filter(row -> !areShared() || store.has(row.jar().hash()))
                .map(row -> new Candidate(
                        archive(row.jar()),
                        ModuleSource.valueOf(row.source()),
                        row.file(),
                        row.spare(),
                        row.servedAs(),
                        null))
                .toList());
    }



    LastActiveJars lastActive() { return tracker.read(stored.contents()); }

void inferGlobals(Candidates outcome) throws IOException { tracker.inferGlobals(stored.contents(), outcome); }

/** Reads what other nodes have stored, and says whether there is any news. */
    boolean refresh() {
        boolean moved = store.revision() != stored.revision();
        if (moved) {
            stored = store.load();
        }
        return moved || isBehind();
    }

    boolean isBehind() {
        return !common(stored.contents().offers()).equals(followed);
    }

    /** Runs a change that only takes over the stored offers. */
    void following(Runnable change) {
        List<ModuleStore.Offer> target = common(stored.contents().offers());
        List<ModuleStore.Offer> before = own;
        own = null;
        try {
            change.run();
            followed = target;
        } finally {
            own = own == null ? before : own;
        }
    }

    void fetchJars(Candidates offers) {
        offers.all().stream().filter(this::isKept).forEach(offer -> archives.fetch(offer.archive(), store));
    }

    /** The versions that import from others, and so cannot be wired again from offers alone. */
    Set<String> importers() {
        return stored.contents().versions().stream()
                .filter(version -> !version.needs().isEmpty())
                .map(Version::id)
                .collect(Collectors.toSet());
    }

    /** The ids of the versions that the store keeps. */
    Set<String> versions() {
        return stored.contents().versions().stream().map(Version::id).collect(Collectors.toSet());
    }

    /** Loads those of these versions that the store has, with all that they import from, and returns their ids. */
    List<String> restore(Collection<String> ids, ModuleResolver wiring) {
        List<Version> versions = withNeeds(ids);
        versions.forEach(version -> archives.fetch(archive(version.jar()), store));
        Map<String, List<String>> needs = versions.stream().collect(Collectors.toMap(Version::id, Version::needs));
        wiring.restore(
                versions.stream().collect(Collectors.toMap(Version::id, version -> archive(version.jar()))),
                id -> needs.getOrDefault(id, List.of()));
        return ids.stream().filter(needs::containsKey).toList();
    }

    /** @throws ConcurrentModuleChange having stored nothing */
    void save(Candidates offers, Collection<LoadedModule> modules, @Nullable String by) {
        List<ModuleStore.Offer> rows = offers.all().stream()
                .map(offer -> new ModuleStore.Offer(
                        jar(offer.archive()), offer.source().name(), offer.file(), offer.spare(), offer.servedAs()))
                .toList();
        List<ModuleStore.Offer> mine = common(rows);
        boolean changed = !areShared() || (own != null && !mine.equals(own));
        Map<String, Path> files = new HashMap<>();
        Stream.concat(
                        offers.all().stream().filter(this::isKept).map(Candidate::archive),
                        modules.stream().map(LoadedModule::archive))
                .forEach(archive -> files.put(archive.hash(), archives.path(archive.hash())));
        Map<String, LastActive> active = tracker.activeNow(stored.contents(), offers, modules);
        while (true) {
            if (changed && isBehind() && !mine.equals(common(stored.contents().offers()))) {
                throw new ConcurrentModuleChange();
            }
            var next = new Contents(
                    changed ? rows : stored.contents().offers(),
                    nextVersions(modules, changed),
                    tracker.next(stored.contents(), offers, active, changed));
            if (next.equals(stored.contents())) {
                break;
            } else if (store.save(stored, next, by, files, hashesToKeep(next, files.keySet()))) {
                stored = new ModuleStore.Stored(stored.revision() + 1, next);
                break;
            }
            stored = store.load();
        }
        tracker.saved(active);
        own = mine;
        followed = changed ? mine : followed;
    }




    /** A version that runs are pinned to stays, whether or not it has started. */
    private List<Version> nextVersions(Collection<LoadedModule> modules, boolean prune) {
        Map<String, Version> all = new TreeMap<>();
        (prune ? withNeeds(pinned.get()) : stored.contents().versions())
                .forEach(version -> all.put(version.id(), version));
        for (LoadedModule module : modules) {
            List<String> needs =
                    module.providers().stream().map(LoadedModule::id).sorted().toList();
            all.put(module.id(), new Version(module.id(), jar(module.archive()), needs));
        }
        return List.copyOf(all.values());
    }

    private List<Version> withNeeds(Collection<String> ids) {
        List<Version> all = stored.contents().versions();
        Function<Collection<String>, List<Version>> named = wanted ->
                all.stream().filter(version -> wanted.contains(version.id())).toList();
        return List.copyOf(TransitiveClosure.from(named.apply(ids), version -> named.apply(version.needs())));
    }

    private boolean isKept(Candidate offer) {
        return areShared()
                ? !offer.source().isBuiltIn()
                : offer.isServing()
                        || offer.source() == ModuleSource.UPLOAD
                        || lastActive().includes(offer);
    }

    private Set<String> hashesToKeep(Contents contents, Set<String> ownFiles) {
        return Stream.concat(
                        areShared()
                                ? contents.offers().stream()
                                        .map(row -> row.jar().hash())
                                : ownFiles.stream(),
                        contents.versions().stream()
                                .map(version -> version.jar().hash()))
                .collect(Collectors.toSet());
    }

    /** What all nodes have in common of these offers. */
    private static List<ModuleStore.Offer> common(List<ModuleStore.Offer> rows) {
        return rows.stream()
                .filter(row -> !ModuleSource.valueOf(row.source()).isBuiltIn())
                .map(row -> new ModuleStore.Offer(row.jar(), row.source(), row.file(), row.spare(), null))
                .toList();
    }

    private static ModuleArchive archive(ModuleStore.Jar jar) {
        return new ModuleArchive(jar.hash(), jar.name(), jar.version(), jar.exports());
    }

    private static ModuleStore.Jar jar(ModuleArchive archive) {
        return new ModuleStore.Jar(archive.hash(), archive.name(), archive.version(), archive.exports());
    }
}
