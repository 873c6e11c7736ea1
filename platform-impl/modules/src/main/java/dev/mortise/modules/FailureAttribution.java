package dev.mortise.modules;

import static java.util.Objects.requireNonNull;

import dev.mortise.core.catalog.Contribution;
import dev.mortise.core.catalog.InvalidDefinitions;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Decides which candidate is at fault when the chosen ones do not start or validate together.
 *
 * @param modules the chosen candidates, each with its module
 * @param faults where the decisions are added
 */
record FailureAttribution(Candidates offers, Map<Candidate, LoadedModule> modules, LoadedModules loaded, Map<Candidate, ActivationFailure> faults) {
    /** A provider that was not chosen itself fails the chosen modules that import from it. */
void blameForStart(Map<LoadedModule, ActivationFailure> broken) {
        broken.forEach((module, fault) -> modules.entrySet().stream()
                .filter(chosen -> modules.containsValue(module)
                        ? chosen.getValue() == module
                        : chosen.getValue().closure().contains(module))
                .forEach(chosen -> blame(
                        chosen.getKey(),
                        chosen.getValue() == module
                                ? fault
                                : fault.passedOn("It imports from " + module + ", which fails: "))));
        }

    /**
     * Upgrades are suspected first, for what their predecessors define may be all that the others lack. A module that
     * serves already is blamed last.
     */
    void blameForDefinitions(InvalidDefinitions invalid) {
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
        accused.forEach((offer, reasons) -> blame(offer, ActivationFailure.circumstantial(reasons)));
    }

    /** A serving module that fails once it is wired to a newcomer is that newcomer's fault. */
    private void blame(Candidate offer, ActivationFailure fault) {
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
        Set<String> names = definedNames(module.contribution()).collect(Collectors.toSet());
        return predecessors(upgrade)
                .anyMatch(old -> loaded.find(old.servedAs())
                        .filter(LoadedModule::isStarted)
                        .filter(running -> definedNames(running.contribution()).allMatch(names::contains))
                        .isEmpty());
    }

    private Stream<Candidate> predecessors(Candidate offer) {
        return offers.all().stream().filter(old -> old.isServing() && old.rivals(offer));
    }

private static Stream<String> definedNames(Contribution contribution) {
return Stream.of(
contribution.agents().stream().map(agent -> "agent " + agent.name()),
contribution.networks().stream().map(network -> "agent " + network.name()),
contribution.tools().stream().map(tool -> "tool " + tool.name()),
contribution.extensions().stream().map(extension -> "extension " + extension.name())).flatMap(Function.identity()); }
}
