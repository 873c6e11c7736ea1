package dev.mortise.modules;

import static java.util.Objects.requireNonNull;

import dev.mortise.core.catalog.Catalog;
import dev.mortise.core.catalog.Contribution;
import dev.mortise.core.catalog.InvalidDefinitions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Finds the newest offers that resolve, start and validate together. Each pass rules out the offers that are to blame,
 * and their older rivals take their places. Nothing serves differently until the result is committed.
 */
final class CandidateSelection {
    private final Contribution application;
    private final LoadedModules loaded;
    private final ModuleResolver wiring;
    private final Function<Collection<LoadedModule>, Map<LoadedModule, ActivationFailure>> starter;
    private final Candidates offers;
    private final Map<Candidate, ActivationFailure> faults = new HashMap<>();

    CandidateSelection(
            Contribution application,
            LoadedModules loaded,
            ModuleResolver wiring,
            Function<Collection<LoadedModule>, Map<LoadedModule, ActivationFailure>> starter,
            Candidates offers) {
        this.application = application;
        this.loaded = loaded;
        this.wiring = wiring;
        this.starter = starter;
        this.offers = offers;
        for (Candidate offer : offers.all()) {
            ActivationFailure fault = offer.fault();
            if (fault != null && fault.kind() == ActivationFailure.Kind.FINAL) {
                faults.put(offer, fault);
            }
        }
    }

    /**
     * @return the same offers in the same order, each with its outcome
     * @throws InvalidDefinitions if the application's own beans are at fault
     */
    Candidates run() {
        while (true) {
            List<Candidate> chosen = choose();
            ModuleResolver.Result wired = wiring.wire(chosen, unchosenExporters(chosen));
            faults.putAll(wired.faults());
            Map<Candidate, LoadedModule> modules = new LinkedHashMap<>();
            chosen.forEach(offer -> modules.put(offer, wired.modules().get(offer)));
            if (wired.faults().isEmpty() && start(modules) && validate(modules)) {
                return new Candidates(offers.all().stream()
                        .map(offer -> offer.withOutcome(
                                modules.containsKey(offer) ? modules.get(offer).id() : null, faults.get(offer)))
                        .toList());
            }
        }
    }

    /** In the order in which they are validated: of two that clash, the later is blamed. */
    private List<Candidate> choose() {
        List<Candidate> chosen = new ArrayList<>();
        for (Candidate offer : offers.newestFirst()) {
            if (!offer.spare() && !faults.containsKey(offer) && chosen.stream().noneMatch(offer::rivals)) {
                chosen.add(0, offer);
            }
        }
        chosen.sort(Comparator.comparing((Candidate offer) -> !offer.isServing())
                .thenComparing(offer -> offer.fault() != null));
        return chosen;
    }

    private List<ModuleArchive> unchosenExporters(List<Candidate> chosen) {
        return offers.all().stream()
                .filter(offer -> offer.archive().exports() && !faults.containsKey(offer))
                .map(Candidate::archive)
                .filter(archive ->
                        chosen.stream().noneMatch(offer -> offer.archive().equals(archive)))
                .distinct()
                .toList();
    }

    private boolean start(Map<Candidate, LoadedModule> modules) {
        Map<LoadedModule, ActivationFailure> broken = starter.apply(modules.values());
        broken.forEach((module, fault) -> modules.entrySet().stream()
                .filter(chosen -> modules.containsValue(module)
                        ? chosen.getValue() == module
                        : chosen.getValue().closure().contains(module))
                .forEach(chosen -> blame(
                        chosen.getKey(),
                        modules,
                        chosen.getValue() == module
                                ? fault
                                : fault.passedOn("It imports from " + module + ", which fails: "))));
        return broken.isEmpty();
    }

    private boolean validate(Map<Candidate, LoadedModule> modules) {
        try {
            Catalog.of(
                    Stream.concat(
                                    Stream.of(application),
                                    modules.values().stream().map(LoadedModule::contribution))
                            .toList(),
                    List.of());
            return true;
        } catch (InvalidDefinitions invalid) {
            blame(invalid, modules);
            return false;
        }
    }

    /**
     * Upgrades are suspected first, for what their predecessors define may be all that the others lack. A module that
     * serves already is blamed last.
     */
    private void blame(InvalidDefinitions invalid, Map<Candidate, LoadedModule> modules) {
        Map<Candidate, List<String>> accused = new LinkedHashMap<>();
        modules.forEach((offer, module) -> invalid.problems().stream()
                .filter(problem -> problem.originId().equals(module.id()))
                .forEach(problem -> accused.computeIfAbsent(offer, unused -> new ArrayList<>())
                        .add(module.container().locate(problem.text()))));
        List<String> harm = invalid.problems().stream()
                .filter(problem -> modules.entrySet().stream()
                        .noneMatch(chosen -> !chosen.getKey().isServing()
                                && chosen.getValue().id().equals(problem.originId())))
                .map(InvalidDefinitions.Problem::text)
                .toList();
        for (Candidate offer : modules.keySet()) {
            if (isUpgrade(offer)) {
                List<String> reasons = new ArrayList<>(accused.getOrDefault(offer, List.of()));
                if (dropsNames(offer, requireNonNull(modules.get(offer)))) {
                    harm.forEach(problem -> reasons.add("It would break what is serving: " + problem));
                }
                if (!reasons.isEmpty()) {
                    faults.put(offer, ActivationFailure.circumstantial(reasons));
                    return;
                }
            }
        }
        if (accused.isEmpty()) {
            throw invalid;
        }
        if (!accused.keySet().stream().allMatch(Candidate::isServing)) {
            accused.keySet().removeIf(Candidate::isServing);
        }
        accused.forEach((offer, reasons) -> blame(offer, modules, ActivationFailure.circumstantial(reasons)));
    }

    /** A serving module that fails once it is wired to a newcomer is that newcomer's fault. */
    private void blame(Candidate offer, Map<Candidate, LoadedModule> modules, ActivationFailure fault) {
        Set<LoadedModule> imports = requireNonNull(modules.get(offer)).closure();
        modules.keySet().stream()
                .filter(other -> offer.isServing() && !other.isServing() && imports.contains(modules.get(other)))
                .findFirst()
                .ifPresentOrElse(
                        newcomer -> faults.put(
                                newcomer, fault.passedOn("It would break " + offer.archive() + ", which imports it: ")),
                        () -> faults.put(offer, fault));
    }

    private boolean isUpgrade(Candidate offer) {
        return !offer.isServing() && predecessors(offer).findAny().isPresent();
    }

    /** Just after a restart the predecessor is not running, and it is assumed so. */
    private boolean dropsNames(Candidate upgrade, LoadedModule module) {
        var names = ModuleStatus.Contents.of(module.contribution());
        return predecessors(upgrade)
                .anyMatch(old -> loaded.find(old.servedAs())
                        .filter(LoadedModule::isStarted)
                        .filter(running -> names.includes(ModuleStatus.Contents.of(running.contribution())))
                        .isEmpty());
    }

    private Stream<Candidate> predecessors(Candidate offer) {
        return offers.all().stream().filter(old -> old.isServing() && old.rivals(offer));
    }
}
