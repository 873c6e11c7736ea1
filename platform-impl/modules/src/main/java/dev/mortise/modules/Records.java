package dev.mortise.modules;

import dev.mortise.core.journal.ModuleStore;
import dev.mortise.core.journal.ModuleStore.Contents;
import dev.mortise.core.journal.ModuleStore.Version;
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
final class Records {
    private final ModuleStore store;
    private final Archives archives;
    private final Supplier<Set<String>> pinned;
    private ModuleStore.Stored stored;

    /** The stored offers that this node has acted on. */
    private List<ModuleStore.Offer> followed;

    /** What it made of them, which may differ, since a module can fail on one node alone. Absent while it follows. */
    private @Nullable List<ModuleStore.Offer> own;

    Records(ModuleStore store, Archives archives, Supplier<Set<String>> pinned) {
        this.store = store;
        this.archives = archives;
        this.pinned = pinned;
        stored = store.load();
        followed = common(stored.contents().offers());
        own = followed;
    }

    boolean areShared() {
        return store.isShared();
    }

    /** The offers at the last change. Those of the folder and the distribution may be out of date. */
    Offers offers() {
        return new Offers(stored.contents().offers().stream()
                .filter(row -> !areShared() || store.has(row.jar().hash()))
                .map(row -> new Offer(
                        archive(row.jar()),
                        Source.valueOf(row.source()),
                        row.file(),
                        row.spare(),
                        row.servedAs(),
                        null))
                .toList());
    }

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

    void fetchJars(Offers offers) {
        offers.all().stream().filter(this::isKept).forEach(offer -> archives.fetch(offer.archive(), store));
    }

    /** The versions that import from others, and so cannot be wired again from offers alone. */
    Set<String> importers() {
        return stored.contents().versions().stream()
                .filter(version -> !version.needs().isEmpty())
                .map(Version::id)
                .collect(Collectors.toSet());
    }

    /** Loads those of these versions that the store has, with all that they import from, and returns their ids. */
    List<String> restore(Collection<String> ids, Wiring wiring) {
        List<Version> versions = withNeeds(ids);
        versions.forEach(version -> archives.fetch(archive(version.jar()), store));
        Map<String, List<String>> needs = versions.stream().collect(Collectors.toMap(Version::id, Version::needs));
        wiring.restore(
                versions.stream().collect(Collectors.toMap(Version::id, version -> archive(version.jar()))),
                id -> needs.getOrDefault(id, List.of()));
        return ids.stream().filter(needs::containsKey).toList();
    }

    /** @throws Overtaken having stored nothing */
    void save(Offers offers, Collection<LoadedModule> modules, @Nullable String by) {
        List<ModuleStore.Offer> rows = offers.all().stream()
                .map(offer -> new ModuleStore.Offer(
                        jar(offer.archive()), offer.source().name(), offer.file(), offer.spare(), offer.servedAs()))
                .toList();
        List<ModuleStore.Offer> mine = common(rows);
        boolean changed = !areShared() || (own != null && !mine.equals(own));
        Map<String, Path> files = new HashMap<>();
        Stream.concat(
                        offers.all().stream().filter(this::isKept).map(Offer::archive),
                        modules.stream().map(LoadedModule::archive))
                .forEach(archive -> files.put(archive.hash(), archives.path(archive.hash())));
        while (true) {
            if (changed && isBehind() && !mine.equals(common(stored.contents().offers()))) {
                throw new Overtaken();
            }
            var next = new Contents(changed ? rows : stored.contents().offers(), versions(modules, changed));
            if (next.equals(stored.contents())) {
                break;
            } else if (store.save(stored, next, by, files, areShared() ? hashesIn(next) : files.keySet())) {
                stored = new ModuleStore.Stored(stored.revision() + 1, next);
                break;
            }
            stored = store.load();
        }
        own = mine;
        followed = changed ? mine : followed;
    }

    private List<Version> versions(Collection<LoadedModule> modules, boolean prune) {
        Map<String, Version> all = new TreeMap<>();
        if (areShared()) {
            (prune ? withNeeds(pinned.get()) : stored.contents().versions())
                    .forEach(version -> all.put(version.id(), version));
        }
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
        return List.copyOf(Reach.from(named.apply(ids), version -> named.apply(version.needs())));
    }

    private boolean isKept(Offer offer) {
        return areShared() ? !offer.source().isBuiltIn() : offer.isServing() || offer.source() == Source.UPLOAD;
    }

    private static Set<String> hashesIn(Contents contents) {
        return Stream.concat(
                        contents.offers().stream().map(ModuleStore.Offer::jar),
                        contents.versions().stream().map(Version::jar))
                .map(ModuleStore.Jar::hash)
                .collect(Collectors.toSet());
    }

    /** What all nodes have in common of these offers. */
    private static List<ModuleStore.Offer> common(List<ModuleStore.Offer> rows) {
        return rows.stream()
                .filter(row -> !Source.valueOf(row.source()).isBuiltIn())
                .map(row -> new ModuleStore.Offer(row.jar(), row.source(), row.file(), row.spare(), null))
                .toList();
    }

    private static Archive archive(ModuleStore.Jar jar) {
        return new Archive(jar.hash(), jar.name(), jar.version(), jar.exports());
    }

    private static ModuleStore.Jar jar(Archive archive) {
        return new ModuleStore.Jar(archive.hash(), archive.name(), archive.version(), archive.exports());
    }
}
