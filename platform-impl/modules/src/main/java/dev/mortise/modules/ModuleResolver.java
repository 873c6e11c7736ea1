package dev.mortise.modules;

import static java.util.Objects.requireNonNull;

import dev.mortise.modules.port.BundleFramework;
import dev.mortise.modules.port.InstalledBundle;
import dev.mortise.modules.port.UnusableModule;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * Finds a resolved module for each chosen offer. A loaded one is used again while all that it imports from is still
 * chosen. Otherwise the JAR is resolved afresh, which is how an importer follows its library's upgrade.
 */
final class ModuleResolver {
    private final BundleFramework bundles;
    private final ArchiveCache archives;
    private final LoadedModules loaded;

    record Result(Map<Candidate, LoadedModule> modules, Map<Candidate, ActivationFailure> faults) {}

    ModuleResolver(BundleFramework bundles, ArchiveCache archives, LoadedModules loaded) {
        this.bundles = bundles;
        this.archives = archives;
        this.loaded = loaded;
    }

    /** @param others versions that are not chosen, for the imports that no chosen one satisfies */
    Result wire(List<Candidate> chosen, List<ModuleArchive> others) {
        Set<ModuleArchive> current = chosen.stream().map(Candidate::archive).collect(Collectors.toSet());
        var result = new Result(new HashMap<>(), new HashMap<>());
        for (Candidate offer : chosen) {
            Stream.concat(loaded.find(offer.servedAs()).stream(), loaded.all().stream())
                    .filter(module -> module.archive().equals(offer.archive()))
                    .filter(module -> module.closure().stream().allMatch(each -> current.contains(each.archive())))
                    .findFirst()
                    .ifPresent(module -> result.modules().put(offer, module));
        }
        while (result.modules().size() + result.faults().size() < chosen.size()) {
            try (var trial = new Trial()) {
                trial.attempt(chosen, others, result);
            }
        }
        return result;
    }

    /** Loads versions as they were wired before a restart, or on another node. One that no longer resolves is left out. */
    void restore(Map<String, ModuleArchive> versions, Function<String, List<String>> needs) {
        Map<String, LoadedModule> modules = new HashMap<>();
        versions.forEach((id, archive) ->
                modules.put(id, loaded.find(id).orElseGet(() -> new LoadedModule(id, archive, install(archive)))));
        List<LoadedModule> fresh = modules.values().stream()
                .filter(module -> loaded.find(module.id()).isEmpty())
                .toList();
        Map<InstalledBundle, Set<InstalledBundle>> candidates = new HashMap<>();
        for (LoadedModule module : fresh) {
            module.wiredTo(needs.apply(module.id()).stream()
                    .flatMap(id -> Stream.ofNullable(modules.get(id)))
                    .collect(Collectors.toSet()));
            candidates.put(
                    module.unit(),
                    module.providers().stream().map(LoadedModule::unit).collect(Collectors.toSet()));
        }
        Set<InstalledBundle> unresolved = bundles.resolve(candidates).keySet();
        for (LoadedModule module : fresh) {
            if (module.closure().stream().anyMatch(each -> unresolved.contains(each.unit()))) {
                module.unit().uninstall();
            } else {
                loaded.add(module);
            }
        }
    }

    private InstalledBundle install(ModuleArchive archive) {
        return bundles.install(archives.path(archive.hash()));
    }

    /** Units that are installed to see how they resolve. Those that are not adopted are uninstalled on closing. */
    private final class Trial implements AutoCloseable {
        private final Map<InstalledBundle, ModuleArchive> fresh = new HashMap<>();
        private final Map<InstalledBundle, LoadedModule> known =
                loaded.all().stream().collect(Collectors.toMap(LoadedModule::unit, Function.identity()));
        private final Set<InstalledBundle> pool = new HashSet<>();

        /** Decides at least one more offer. */
        void attempt(List<Candidate> chosen, List<ModuleArchive> others, Result result) {
            result.modules().values().forEach(module -> pool.add(module.unit()));
            Map<Candidate, InstalledBundle> open = new HashMap<>();
            for (Candidate offer : chosen) {
                if (!result.modules().containsKey(offer) && !result.faults().containsKey(offer)) {
                    try {
                        open.put(offer, add(offer.archive()));
                    } catch (UnusableModule e) {
                        result.faults().put(offer, ActivationFailure.lasting(e.reasons()));
                    }
                }
            }
            Map<InstalledBundle, List<String>> unresolved = resolve(others);
            Map<Candidate, LoadedModule> again = new HashMap<>();
            open.forEach((offer, unit) -> loaded.find(unresolved.containsKey(unit) ? offer.servedAs() : idOf(unit))
                    .ifPresent(module -> again.put(offer, module)));
            if (!again.isEmpty()) {
                // The rest may be wired to the duplicates of these, so they are tried once more.
                result.modules().putAll(again);
                return;
            }
            open.forEach((offer, unit) -> {
                List<String> reasons = unresolved.get(unit);
                if (reasons == null) {
                    result.modules().put(offer, adopt(unit));
                } else {
                    result.faults().put(offer, ActivationFailure.circumstantial(reasons));
                }
            });
        }

        @Override
        public void close() {
            fresh.keySet().stream().filter(unit -> !known.containsKey(unit)).forEach(InstalledBundle::uninstall);
        }

        private InstalledBundle add(ModuleArchive archive) {
            InstalledBundle unit = install(archive);
            fresh.put(unit, archive);
            pool.add(unit);
            return unit;
        }

        private Map<InstalledBundle, List<String>> resolve(List<ModuleArchive> others) {
            Map<InstalledBundle, List<String>> unresolved = resolveInPool();
            if (unresolved.isEmpty() || others.isEmpty()) {
                return unresolved;
            }
            for (ModuleArchive other : others) {
                known.values().stream()
                        .filter(module -> module.archive().equals(other))
                        .findFirst()
                        .ifPresentOrElse(module -> pool.add(module.unit()), () -> addIfSound(other));
            }
            return resolveInPool();
        }

        private void addIfSound(ModuleArchive other) {
            try {
                add(other);
            } catch (UnusableModule e) {
                // It provides nothing then. Its own fault is reported if it is ever chosen.
            }
        }

        private Map<InstalledBundle, List<String>> resolveInPool() {
            return bundles.resolve(
                    fresh.keySet().stream().collect(Collectors.toMap(Function.identity(), unit -> pool)));
        }

        private LoadedModule adopt(InstalledBundle unit) {
            LoadedModule module = known.get(unit);
            if (module == null) {
                module = new LoadedModule(idOf(unit), archiveOf(unit), unit);
                known.put(unit, module);
                loaded.add(module);
                module.wiredTo(unit.providers().stream().map(this::adopt).collect(Collectors.toSet()));
            }
            return module;
        }

        private String idOf(InstalledBundle unit) {
            String content = TransitiveClosure.from(List.of(unit), InstalledBundle::providers).stream()
                    .map(each -> archiveOf(each).hash())
                    .sorted()
                    .collect(Collectors.joining(",", archiveOf(unit) + ":", ""));
            return DigestUtils.sha256Hex(content).substring(0, 32);
        }

        private ModuleArchive archiveOf(InstalledBundle unit) {
            LoadedModule module = known.get(unit);
            return module != null ? module.archive() : requireNonNull(fresh.get(unit));
        }
    }
}
