package dev.mortise.modules;

import dev.mortise.api.Failure;
import dev.mortise.api.Settings;
import dev.mortise.api.User;
import dev.mortise.core.catalog.Contribution;
import dev.mortise.core.catalog.InvalidDefinitions;
import dev.mortise.core.catalog.Spelling;
import dev.mortise.core.journal.ModuleStore;
import dev.mortise.modules.port.UnusableModule;
import dev.mortise.modules.yaml.AgentFiles;
import dev.mortise.modules.yaml.YamlAwareFramework;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.logging.Logger;
import java.util.stream.Stream;

/** The changes that can be made to the set of modules. One thread at a time makes them. */
final class ModuleHost implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(ModuleHost.class.getName());

    private final Contribution application;
    private final HostServices services;
    private final ArchiveCache archives;
    private final WatchedFolders folder;
    private final CandidateReader intake;
    private final StoredModules records;
    private final IsolatedFramework isolation;
    private final LoadedModules loaded;
    private final ModuleResolver wiring;
    private final ModuleStarter starter;
    private final ModuleActivator stage;
    private final ModuleDrainer drainer;
private final ModuleLibrary library;
private final ModuleListing listing;
    private final Map<ArchiveCache.Received, Candidate> slowUploads = new HashMap<>();

    ModuleHost(Contribution application, Settings settings, Path home, HostServices services, HostThreads threads)
            throws IOException {
        this.application = application;
        this.services = services;
        var own = HostSettings.of(settings);
        Path work = emptied(home.resolve("data").resolve("module-cache"));
        archives = new ArchiveCache(work.resolve("jars"), own);
        folder = new WatchedFolders(home.resolve("modules"), home.resolve(AgentFiles.FOLDER));
        library = new ModuleLibrary(settings);
        intake = new CandidateReader(archives, folder);
        records = new StoredModules(new ModuleStore(services.database()), archives, services.pinnedOrigins());
        isolation = IsolatedFramework.start(work, threads.context());
        loaded = new LoadedModules(threads);
        starter = new ModuleStarter(loaded, new InjectableServicesFactory(settings, services), threads, own.startTimeout());
        wiring = new ModuleResolver(new YamlAwareFramework(isolation.bundles(), own.nesting()), archives, loaded);
        stage = new ModuleActivator(application, own.required(), services.executor(), loaded, records);
drainer = new ModuleDrainer(stage, loaded, archives, services.pinnedOrigins());
listing = new ModuleListing(services.pinnedRuns());
    }

    void start(List<URL> standard) throws IOException {
        Candidates offers = intake.atStart(standard, library, records.offers(), records.lastActive(), records.areShared());
        Set<String> pinned = services.pinnedOrigins().get();
        records.fetchJars(offers);
        records.restore(
                Stream.concat(pinned.stream(), records.importers().stream()).toList(), wiring);
        Candidates outcome = attempt(offers, true);
        records.inferGlobals(outcome);
        Supplier<List<LoadedModule>> restored =
                () -> pinned.stream().flatMap(id -> loaded.find(id).stream()).toList();
        starter.start(restored.get(), true)
                .forEach((module, fault) -> LOG.warning(() -> "Runs are pinned to " + module
                        + ", which does not start, so they wait until it does or they are cancelled. "
                        + String.join(" ", fault.reasons())));
        stage.commit(outcome, restored.get());
        drainer.sweep();
    }

    /** May be called at any time. */
    HostSnapshot lineup() {
        return stage.lineup();
    }

    /** May be called at any time. */
    List<ModuleStatus> list() {
        return listing.list(lineup(), intake.unreadable());
    }

    /** May be called at any time. */
    ArchiveCache.Received receive(InputStream jar) throws IOException {
        try { return archives.receive(jar); } catch (UnusableModule tooLarge) { throw new ModuleRefused(tooLarge.reasons(), true); }
    }

    DeclaredKeys declaredKeys() throws IOException {
        List<KeyPattern> active = new ArrayList<>();
        for (LoadedModule module : LoadedModule.withProviders(lineup().active())) {
            active.addAll(archives.declaredKeys(module.archive()));
        }
        return new DeclaredKeys(active, library.idleKeys());
    }

    /** @return empty while its start goes on; then ask again, or {@link #giveUp} */
    Optional<ModuleStatus> install(ArchiveCache.Received jar, User by) throws IOException {
        Candidate upload = slowUploads.remove(jar);
        if (upload == null) {
            try { upload = Candidate.of(archives.admit(jar, null), ModuleSource.UPLOAD, null); } catch (UnusableModule e) { throw new ModuleRefused(e.reasons(), false); }
            starter.forgive(upload.archive()::equals);
        }
        Candidates outcome = attempt(lineup().offers().plus(upload), false);
        Candidate tried = outcome.newestFirst().get(0);
        if (tried.isStarting()) {
            slowUploads.put(jar, upload);
            return Optional.empty();
        }
        ActivationFailure fault = tried.fault();
        if (fault != null) {
            throw new ModuleRefused(fault.reasons(), false);
        }
        try {
            stage.commit(outcome, by);
        } catch (ConcurrentModuleChange e) {
            slowUploads.put(jar, upload);
            throw e;
        }
        return loaded.find(tried.servedAs())
                .map(module -> listing.running(module, ModuleStatus.State.ACTIVE, tried));
    }

    void giveUp(ArchiveCache.Received jar) {
        slowUploads.remove(jar);
    }

    void remove(String name, User by) {
        Predicate<Candidate> named =
                offer -> offer.name().equals(name) && !offer.source().isBuiltIn();
        List<ModuleStatus> lines =
                list().stream().filter(line -> line.name().equals(name)).toList();
        refuseRemoval(name, lines, lineup().offers().all().stream().anyMatch(named));
        Candidates rest = lineup().offers().without(named);
        Candidates outcome;
        try {
            outcome = attempt(rest, true);
        } catch (InvalidDefinitions e) {
            throw Failure.permanent(Failure.CONFLICT, "The application needs '" + name + "'. " + e.getMessage());
        }
        for (int i = 0; i < rest.all().size(); i++) {
            ActivationFailure fault = outcome.all().get(i).fault();
            if (fault != null && rest.all().get(i).isServing()) {
                throw Failure.permanent(
                        Failure.CONFLICT,
                        "The module " + rest.all().get(i).archive() + " needs '" + name + "'. Remove that one first. "
                                + String.join(" ", fault.reasons()));
            }
        }
        for (ModuleStatus line : lines) {
            String file = line.file();
            if (line.source() == ModuleSource.FOLDER
                    && file != null
                    && rest.all().stream().noneMatch(o -> o.isFile(file))) {
                folder.setAside(file);
                intake.forget(file);
            }
        }
        stage.commit(outcome, by);
    }

    /** Takes over what other nodes have changed. A file that one of them has removed is set aside here too. */
    void follow() {
        if (!records.areShared() || !records.refresh()) {
            return;
        }
        Candidates before = lineup().offers();
        boolean behind = records.isBehind();
        Candidates offers = behind ? before.following(records.offers()) : before;
        records.following(() -> {
            records.fetchJars(offers);
            stage.commit(behind ? attempt(offers, true) : offers, List.of());
        });
        before.all().stream()
                .filter(offer -> offer.source() == ModuleSource.FOLDER)
                .flatMap(offer -> Stream.ofNullable(offer.file()))
                .filter(file -> offers.all().stream().noneMatch(offer -> offer.isFile(file)))
                .forEach(folder::setAside);
    }

    /** @throws Failure if the store has one of these versions, and it does not start here */
    void fetch(List<String> ids) {
        List<String> stored = records.restore(ids, wiring);
        List<LoadedModule> modules =
                stored.stream().flatMap(id -> loaded.find(id).stream()).toList();
        Map<LoadedModule, ActivationFailure> faults = starter.start(modules, true);
        faults.forEach((module, fault) -> LOG.warning(() ->
                "A run needs " + module + ", which does not start on this node. " + String.join(" ", fault.reasons())));
        if (!faults.isEmpty() || modules.size() < stored.size()) {
            throw Failure.retryable(Failure.UNAVAILABLE, "A module that the run needs does not start on this node.");
        }
        stage.commit(lineup().offers(), modules);
    }

    /** Takes in what has changed in the folder, and the slow starts that have ended. */
    void scan() throws IOException {
        boolean startEnded = starter.collect() || starter.isIdle();
        WatchedFolders.Change change = folder.look();
        if (change.isEmpty() && !(startEnded && isAnOfferStarting())) {
            return;
        }
        Map<String, ModuleArchive> arrived = intake.read(change);
        starter.forgive(arrived::containsValue);
        Set<String> written = change.written().keySet();
        Candidates outcome;
        try {
            // What takes a deleted file's place is waited for, or nothing would serve meanwhile.
            outcome = attempt(
                    lineup().offers().afterChange(arrived, written, change.gone(), records.lastActive()),
                    !change.gone().isEmpty());
        } catch (InvalidDefinitions e) {
            LOG.warning(() -> "The application needs what was in " + change.gone()
                    + ", so that goes on serving. Put it back before the next start. " + e.getMessage());
            outcome = attempt(lineup().offers().afterChange(arrived, written, Set.of(), records.lastActive()), false);
        }
        stage.commit(outcome, List.of());
        folder.handled(change);
    }

    /** While a start goes on, what was loaded with it stays for the transition that will follow. */
    void sweep() throws IOException {
        if (starter.isIdle() && slowUploads.isEmpty() && !isAnOfferStarting()) {
            drainer.sweep();
            starter.forgive(archive -> !archives.has(archive));
        }
    }

    @Override
    public void close() throws IOException {
        starter.interruptAll();
        loaded.unloadAll();
        isolation.close();
    }

    private boolean isAnOfferStarting() {
        return lineup().offers().all().stream().anyMatch(Candidate::isStarting);
    }

    private Candidates attempt(Candidates offers, boolean patient) {
        return new CandidateSelection(application, loaded, wiring, modules -> starter.start(modules, patient), offers).run();
    }

    private void refuseRemoval(String name, List<ModuleStatus> lines, boolean removable) {
        if (lines.isEmpty()) {
            List<String> names = list().stream().map(ModuleStatus::name).toList();
            throw Failure.permanent(
                    Failure.NOT_FOUND, "There is no module '" + name + "'." + Spelling.hint(name, names));
        }
        if (!removable && lines.stream().anyMatch(line -> line.source() == ModuleSource.STANDARD)) {
            throw Failure.permanent(Failure.CONFLICT, "'" + name + "' is part of the server. It can only be replaced.");
        }
        if (!removable && lines.stream().anyMatch(line -> line.source() == ModuleSource.LIBRARY)) {
            throw Failure.permanent(
                    Failure.CONFLICT,
                    "The configuration enables '" + name + "', by " + HostSettings.ENABLE
                            + ", by naming its provider or by setting its keys. Change that, and restart the server.");
        }
    }

    /** All that is in it can be made again from the store, and the store's lock keeps other servers out. */
    private static Path emptied(Path folder) throws IOException {
        if (Files.exists(folder)) {
            try (Stream<Path> paths = Files.walk(folder)) {
                for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
        return Files.createDirectories(folder);
    }
}
