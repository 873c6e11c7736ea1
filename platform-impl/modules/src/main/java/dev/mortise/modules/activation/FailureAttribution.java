package dev.mortise.modules.activation;

import static java.util.Objects.requireNonNull;

import dev.mortise.core.catalog.Contribution;
import dev.mortise.core.catalog.InvalidDefinitions;
import dev.mortise.modules.candidate.ActivationFailure;
import dev.mortise.modules.candidate.Candidate;
import dev.mortise.modules.candidate.Candidates;
import dev.mortise.modules.loading.LoadedModule;
import dev.mortise.modules.loading.LoadedModules;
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
 * @param failures where the decisions are added
 */
record FailureAttribution(
        Candidates candidates,
        Map<Candidate, LoadedModule> modules,
        LoadedModules loaded,
        Map<Candidate, ActivationFailure> failures) {
    /** A provider that was not chosen itself fails the chosen modules that import from it. */
    void blameForStart(Map<LoadedModule, ActivationFailure> broken) {
        broken.forEach((module, failure) -> modules.entrySet().stream()
                .filter(chosen -> modules.containsValue(module)
                        ? chosen.getValue() == module
                        : chosen.getValue().closure().contains(module))
                .forEach(chosen -> blame(
                        chosen.getKey(),
                        chosen.getValue() == module
                                ? failure
                                : failure.prefixed("It imports from " + module + ", which fails: "))));
    }

    /**
     * An upgrade is blamed first, since it may have dropped a definition that others use. A module that is active
     * already is blamed last.
     */
    void blameForDefinitions(InvalidDefinitions invalid) {
        Map<Candidate, List<String>> problemsByCandidate = new LinkedHashMap<>();
        modules.forEach((candidate, module) -> invalid.problems().stream()
                .filter(problem -> problem.originId().equals(module.id()))
                .forEach(problem -> problemsByCandidate
                        .computeIfAbsent(candidate, unused -> new ArrayList<>())
                        .add(module.container().locate(problem.text()))));
        List<String> problemsOfOthers = invalid.problems().stream()
                .filter(problem -> modules.entrySet().stream()
                        .noneMatch(chosen -> !chosen.getKey().isActive()
                                && chosen.getValue().id().equals(problem.originId())))
                .map(InvalidDefinitions.Problem::text)
                .toList();
        for (Candidate candidate : modules.keySet()) {
            if (isUpgrade(candidate)) {
                List<String> reasons = new ArrayList<>(problemsByCandidate.getOrDefault(candidate, List.of()));
                if (dropsNames(candidate, requireNonNull(modules.get(candidate)))) {
                    problemsOfOthers.forEach(problem -> reasons.add("It would break what is serving: " + problem));
                }
                if (!reasons.isEmpty()) {
                    failures.put(candidate, ActivationFailure.dependingOnOthers(reasons));
                    return;
                }
            }
        }
        if (problemsByCandidate.isEmpty()) {
            throw invalid;
        }
        if (!problemsByCandidate.keySet().stream().allMatch(Candidate::isActive)) {
            problemsByCandidate.keySet().removeIf(Candidate::isActive);
        }
        problemsByCandidate.forEach(
                (candidate, reasons) -> blame(candidate, ActivationFailure.dependingOnOthers(reasons)));
    }

    /** If an active module fails once it is wired to a new one, the new one is blamed. */
    private void blame(Candidate candidate, ActivationFailure failure) {
        Set<LoadedModule> imports = requireNonNull(modules.get(candidate)).closure();
        modules.keySet().stream()
                .filter(other -> candidate.isActive() && !other.isActive() && imports.contains(modules.get(other)))
                .findFirst()
                .ifPresentOrElse(
                        added -> failures.put(
                                added,
                                failure.prefixed("It would break " + candidate.archive() + ", which imports it: ")),
                        () -> failures.put(candidate, failure));
    }

    private boolean isUpgrade(Candidate candidate) {
        return !candidate.isActive() && predecessors(candidate).findAny().isPresent();
    }

    /** Assumed to be true just after a restart, when the predecessor is not running. */
    private boolean dropsNames(Candidate upgrade, LoadedModule module) {
        Set<String> names = definedNames(module.contribution()).collect(Collectors.toSet());
        return predecessors(upgrade)
                .anyMatch(old -> loaded.find(old.activeId())
                        .filter(LoadedModule::isStarted)
                        .filter(running -> definedNames(running.contribution()).allMatch(names::contains))
                        .isEmpty());
    }

    private Stream<Candidate> predecessors(Candidate candidate) {
        return candidates.all().stream().filter(old -> old.isActive() && old.competesWith(candidate));
    }

    private static Stream<String> definedNames(Contribution contribution) {
        return Stream.of(
                        contribution.agents().stream().map(agent -> "agent " + agent.name()),
                        contribution.networks().stream().map(network -> "agent " + network.name()),
                        contribution.tools().stream().map(tool -> "tool " + tool.name()),
                        contribution.extensions().stream().map(extension -> "extension " + extension.name()))
                .flatMap(Function.identity());
    }
}
