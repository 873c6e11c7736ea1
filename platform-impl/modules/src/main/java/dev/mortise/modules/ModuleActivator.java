package dev.mortise.modules;

import dev.mortise.api.User;
import dev.mortise.core.catalog.Catalog;
import dev.mortise.core.catalog.Contribution;
import dev.mortise.core.catalog.Spelling;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.logging.Logger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stores the outcome of a selection, and then publishes it as the current snapshot. */
final class ModuleActivator {
    private static final Logger LOG = Logger.getLogger(ModuleActivator.class.getName());



    private final Contribution application;
    private final List<String> required;
    private final Executor executor;
    private final LoadedModules loaded;
    private final StoredModules records;
    private volatile HostSnapshot lineup = HostSnapshot.starting();

    ModuleActivator(
            Contribution application,
            List<String> required,
            Executor executor,
            LoadedModules loaded,
            StoredModules records) {
        this.application = application;
        this.required = required;
        this.executor = executor;
        this.loaded = loaded;
        this.records = records;
        }

    HostSnapshot lineup() {
        return lineup;
    }

    /** @param alsoPinned started modules that runs from before a restart are pinned to */
    void commit(Candidates outcome, Collection<LoadedModule> alsoPinned) {
        commit(outcome, alsoPinned, null);
    }

    void commit(Candidates outcome, User by) {
        commit(outcome, List.of(), by.name());
    }

    private void commit(Candidates outcome, Collection<LoadedModule> alsoPinned, @Nullable String by) {
        List<LoadedModule> active = outcome.all().stream()
                .flatMap(offer -> loaded.find(offer.servedAs()).stream())
                .toList();
        Set<LoadedModule> running = LoadedModule.withProviders(
                Stream.of(active, lineup.active(), lineup.lingering(), alsoPinned)
                        .flatMap(Collection::stream)
                        .toList());
        Candidates offers = outcome.pruned(
                LoadedModule.withProviders(active).stream()
                        .map(LoadedModule::archive)
                        .collect(Collectors.toSet()),
                records.lastActive());
        HostSnapshot before = lineup;
        publish(offers, active, running, by);
        before.active().forEach(LoadedModule::markActiveUntilNow);
        report(before);
    }




    void publish(Candidates offers, List<LoadedModule> active, Set<LoadedModule> running, @Nullable String by) {
        List<LoadedModule> lingering =
                running.stream().filter(module -> !active.contains(module)).toList();
        Catalog catalog = Catalog.of(
                Stream.concat(Stream.of(application), active.stream().map(LoadedModule::contribution))
                        .toList(),
                lingering.stream().map(LoadedModule::contribution).toList());
        Map<LoadedModule, ObserverQueue> mailboxes = new HashMap<>(lineup.mailboxes());
        mailboxes.keySet().retainAll(running);
        running.stream()
                .filter(module -> module.container().observesRuns())
                .forEach(module -> mailboxes.putIfAbsent(module, new ObserverQueue(module.container(), executor)));
        records.save(offers, running, by);
        Set<String> awaited = new HashSet<>(records.versions());
        running.forEach(module -> awaited.remove(module.id()));
        Catalog serving = awaited.isEmpty() ? catalog : catalog.awaiting(awaited);
        lineup = new HostSnapshot(
                offers,
                active,
                lingering,
                mailboxes,
                suspension(offers, active).map(serving::suspended).orElse(serving));
    }

    private Optional<String> suspension(Candidates offers, List<LoadedModule> active) {
        List<String> names =
                active.stream().map(module -> module.archive().name()).toList();
        Stream<String> configured = required.stream()
                .filter(name -> !names.contains(name))
                .map(name -> "The module '" + name + "' is in " + HostSettings.REQUIRED
                        + " but not active, so nothing runs. Install it, or mend it if it has failed."
                        + Spelling.hint(name, names));
        Stream<String> global = records.lastActive().missing(offers).stream()
                .map(name -> "The module '" + name + "' has hooks or processors for every agent and has failed,"
                        + " so nothing runs. Mend it, or remove it.");
        return Stream.concat(configured, global).reduce((one, other) -> one + " " + other);
    }

    private void report(HostSnapshot before) {
        for (LoadedModule module : lineup.active()) {
            if (!before.active().contains(module)) {
                LOG.info(() -> "The module " + module + " is active.");
            }
        }
        for (LoadedModule module : before.active()) {
            if (!lineup.active().contains(module)) {
                LOG.info(() -> "The module " + module + " takes no new runs, and drains.");
            }
        }
        for (Candidate offer : lineup.offers().all()) {
            ActivationFailure fault = offer.fault();
            if (fault != null && !fault.isStarting() && !before.offers().all().contains(offer)) {
                LOG.warning(() -> "The module " + offer.archive() + (offer.file() == null ? "" : " in " + offer.file())
                        + " failed. " + String.join(" ", fault.reasons()));
            }
        }
        lineup.catalog()
                .suspension()
                .filter(reason -> !before.catalog().suspension().equals(Optional.of(reason)))
                .ifPresent(LOG::warning);
    }
}
