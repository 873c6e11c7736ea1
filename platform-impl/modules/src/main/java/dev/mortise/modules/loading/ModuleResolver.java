package dev.mortise.modules.loading;

import static java.util.Objects.requireNonNull;

import dev.mortise.modules.archive.ArchiveCache;
import dev.mortise.modules.archive.ModuleArchive;
import dev.mortise.modules.candidate.ActivationFailure;
import dev.mortise.modules.candidate.Candidate;
import dev.mortise.modules.graph.TransitiveClosure;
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
 * Finds a resolved module for each chosen candidate. A loaded one is used again while all that it imports from is still
 * chosen. Otherwise the JAR is resolved afresh, which is how an importer follows its library's upgrade.
 */
public final class ModuleResolver {
    private final BundleFramework framework;
    private final ArchiveCache archives;
    private final LoadedModules loaded;

    public record Result(Map<Candidate, LoadedModule> modules, Map<Candidate, ActivationFailure> failures) {}

    public ModuleResolver(BundleFramework framework, ArchiveCache archives, LoadedModules loaded) {
        this.framework = framework;
        this.archives = archives;
        this.loaded = loaded;
    }

    /** @param others versions that are not chosen, for the imports that no chosen one satisfies */
    public Result resolve(List<Candidate> chosen, List<ModuleArchive> others) {
        Set<ModuleArchive> current = chosen.stream().map(Candidate::archive).collect(Collectors.toSet());
        var result = new Result(new HashMap<>(), new HashMap<>());
        for (Candidate candidate : chosen) {
            Stream.concat(loaded.find(candidate.activeId()).stream(), loaded.all().stream())
                    .filter(module -> module.archive().equals(candidate.archive()))
                    .filter(module -> module.closure().stream().allMatch(each -> current.contains(each.archive())))
                    .findFirst()
                    .ifPresent(module -> result.modules().put(candidate, module));
        }
        while (result.modules().size() + result.failures().size() < chosen.size()) {
            try (var trial = new TrialResolution()) {
                trial.attempt(chosen, others, result);
            }
        }
        return result;
    }

    /** Loads versions as they were wired before a restart, or on another node. One that no longer resolves is left out. */
    public void restore(Map<String, ModuleArchive> versions, Function<String, List<String>> needs) {
        Map<String, LoadedModule> modules = new HashMap<>();
        versions.forEach((id, archive) ->
                modules.put(id, loaded.find(id).orElseGet(() -> new LoadedModule(id, archive, install(archive)))));
        List<LoadedModule> fresh = modules.values().stream()
                .filter(module -> loaded.find(module.id()).isEmpty())
                .toList();
        Map<InstalledBundle, Set<InstalledBundle>> allowedProviders = new HashMap<>();
        for (LoadedModule module : fresh) {
            module.wiredTo(needs.apply(module.id()).stream()
                    .flatMap(id -> Stream.ofNullable(modules.get(id)))
                    .collect(Collectors.toSet()));
            allowedProviders.put(
                    module.bundle(),
                    module.providers().stream().map(LoadedModule::bundle).collect(Collectors.toSet()));
        }
        Set<InstalledBundle> unresolved = framework.resolve(allowedProviders).keySet();
        for (LoadedModule module : fresh) {
            if (module.closure().stream().anyMatch(each -> unresolved.contains(each.bundle()))) {
                module.bundle().uninstall();
            } else {
                loaded.add(module);
            }
        }
    }

    private InstalledBundle install(ModuleArchive archive) {
        return framework.install(archives.path(archive.hash()));
    }

    /** Bundles that are installed to see how they resolve. Those that are not adopted are uninstalled on closing. */
    private final class TrialResolution implements AutoCloseable {
        private final Map<InstalledBundle, ModuleArchive> fresh = new HashMap<>();
        private final Map<InstalledBundle, LoadedModule> known =
                loaded.all().stream().collect(Collectors.toMap(LoadedModule::bundle, Function.identity()));
        private final Set<InstalledBundle> pool = new HashSet<>();

        /** Decides at least one more candidate. */
        void attempt(List<Candidate> chosen, List<ModuleArchive> others, Result result) {
            result.modules().values().forEach(module -> pool.add(module.bundle()));
            Map<Candidate, InstalledBundle> open = new HashMap<>();
            for (Candidate candidate : chosen) {
                if (!result.modules().containsKey(candidate)
                        && !result.failures().containsKey(candidate)) {
                    try {
                        open.put(candidate, add(candidate.archive()));
                    } catch (UnusableModule e) {
                        result.failures().put(candidate, ActivationFailure.permanent(e.reasons()));
                    }
                }
            }
            Map<InstalledBundle, List<String>> unresolved = resolveWithFallback(others);
            Map<Candidate, LoadedModule> again = new HashMap<>();
            open.forEach((candidate, bundle) -> loaded.find(
                            unresolved.containsKey(bundle) ? candidate.activeId() : idOf(bundle))
                    .ifPresent(module -> again.put(candidate, module)));
            if (!again.isEmpty()) {
                // The rest may be wired to the duplicates of these, so they are tried once more.
                result.modules().putAll(again);
                return;
            }
            open.forEach((candidate, bundle) -> {
                List<String> reasons = unresolved.get(bundle);
                if (reasons == null) {
                    result.modules().put(candidate, adopt(bundle));
                } else {
                    result.failures().put(candidate, ActivationFailure.dependingOnOthers(reasons));
                }
            });
        }

        @Override
        public void close() {
            fresh.keySet().stream().filter(bundle -> !known.containsKey(bundle)).forEach(InstalledBundle::uninstall);
        }

        private InstalledBundle add(ModuleArchive archive) {
            InstalledBundle bundle = install(archive);
            fresh.put(bundle, archive);
            pool.add(bundle);
            return bundle;
        }

        private Map<InstalledBundle, List<String>> resolveWithFallback(List<ModuleArchive> others) {
            Map<InstalledBundle, List<String>> unresolved = resolveInPool();
            if (unresolved.isEmpty() || others.isEmpty()) {
                return unresolved;
            }
            for (ModuleArchive other : others) {
                known.values().stream()
                        .filter(module -> module.archive().equals(other))
                        .findFirst()
                        .ifPresentOrElse(module -> pool.add(module.bundle()), () -> addIfUsable(other));
            }
            return resolveInPool();
        }

        private void addIfUsable(ModuleArchive other) {
            try {
                add(other);
            } catch (UnusableModule e) {
                // It provides nothing then. Its own failure is reported if it is ever chosen.
            }
        }

        private Map<InstalledBundle, List<String>> resolveInPool() {
            return framework.resolve(
                    fresh.keySet().stream().collect(Collectors.toMap(Function.identity(), bundle -> pool)));
        }

        private LoadedModule adopt(InstalledBundle bundle) {
            LoadedModule module = known.get(bundle);
            if (module == null) {
                module = new LoadedModule(idOf(bundle), archiveOf(bundle), bundle);
                known.put(bundle, module);
                loaded.add(module);
                module.wiredTo(bundle.providers().stream().map(this::adopt).collect(Collectors.toSet()));
            }
            return module;
        }

        private String idOf(InstalledBundle bundle) {
            String content = TransitiveClosure.from(List.of(bundle), InstalledBundle::providers).stream()
                    .map(each -> archiveOf(each).hash())
                    .sorted()
                    .collect(Collectors.joining(",", archiveOf(bundle) + ":", ""));
            return DigestUtils.sha256Hex(content).substring(0, 32);
        }

        private ModuleArchive archiveOf(InstalledBundle bundle) {
            LoadedModule module = known.get(bundle);
            return module != null ? module.archive() : requireNonNull(fresh.get(bundle));
        }
    }
}
