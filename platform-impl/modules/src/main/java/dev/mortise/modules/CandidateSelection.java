package dev.mortise.modules;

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
            if (wired.faults().isEmpty() && startAndValidate(modules)) {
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


    private boolean startAndValidate(Map<Candidate, LoadedModule> modules) {
var attribution = new FailureAttribution(offers, modules, loaded, faults);
Map<LoadedModule, ActivationFailure> broken = starter.apply(modules.values());
if (!broken.isEmpty()) { attribution.blameForStart(broken); return false; }
        try {
            Catalog.of(
                    Stream.concat(
                                    Stream.of(application),
                                    modules.values().stream().map(LoadedModule::contribution))
                            .toList(),
                    List.of());
            return true;
        } catch (InvalidDefinitions invalid) {
            attribution.blameForDefinitions(invalid);
            return false;
        }
    }





}
