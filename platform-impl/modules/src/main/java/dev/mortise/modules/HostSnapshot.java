package dev.mortise.modules;

import dev.mortise.core.catalog.Catalog;
import dev.mortise.modules.ModuleStatus.Contents;
import dev.mortise.modules.ModuleStatus.State;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What serves at one moment. It is swapped in whole, so readers take no lock.
 *
 * @param lingering the running modules that are not active
 * @param mailboxes those of the running modules that observe runs
 */
record HostSnapshot(
        Candidates offers,
        List<LoadedModule> active,
        List<LoadedModule> lingering,
        Map<LoadedModule, ObserverQueue> mailboxes,
        Catalog catalog) {

    static HostSnapshot starting() {
        return new HostSnapshot(
                new Candidates(List.of()),
                List.of(),
                List.of(),
                Map.of(),
                Catalog.of(List.of(), List.of()).suspended("The server is starting or stopping."));
    }

    List<ModuleStatus> list(ToLongFunction<String> pinnedRuns) {
        List<ModuleStatus> lines = new ArrayList<>();
        Set<LoadedModule> unlisted = new LinkedHashSet<>(lingering);
        Set<LoadedModule> imported = TransitiveClosure.from(active, LoadedModule::providers);
        for (Candidate offer : offers.newestFirst()) {
            ActivationFailure fault = offer.isStarting() ? null : offer.fault();
            Optional<LoadedModule> running = Stream.concat(
                            active.stream().filter(module -> module.id().equals(offer.servedAs())),
                            unlisted.stream()
                                    .filter(module ->
                                            fault == null && module.archive().equals(offer.archive())))
                    .findFirst();
            if (running.isPresent()) {
                // An older version of a library does not drain while an active module's range asks for it.
                State state = imported.contains(running.get()) ? State.ACTIVE : State.DRAINING;
                lines.add(running(running.get(), state, offer, pinnedRuns));
                unlisted.remove(running.get());
            } else if (!offer.spare()) {
                lines.add(new ModuleStatus(
                        offer.name(),
                        offer.archive().version(),
                        fault == null ? State.INSTALLED : State.FAILED,
                        offer.source(),
                        offer.file(),
                        fault == null ? null : String.join("\n", fault.reasons()),
                        null,
                        0,
                        Contents.NONE));
            }
        }
        unlisted.forEach(module -> lines.add(running(module, State.DRAINING, null, pinnedRuns)));
        return lines;
    }

    static ModuleStatus running(
            LoadedModule module, State state, @Nullable Candidate offer, ToLongFunction<String> pinnedRuns) {
        return new ModuleStatus(
                module.archive().name(),
                module.archive().version(),
                state,
                offer == null ? null : offer.source(),
                offer == null ? null : offer.file(),
                null,
                module.id(),
                pinnedRuns.applyAsLong(module.id()),
                Contents.of(module.contribution()));
    }
}
