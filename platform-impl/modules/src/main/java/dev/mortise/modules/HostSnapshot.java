package dev.mortise.modules;

import dev.mortise.core.catalog.Catalog;
import java.util.List;
import java.util.Map;

/**
 * The modules and their catalog at one moment. It is swapped in whole, so readers take no lock.
 *
 * @param inactive the running modules that are not active
 * @param observerQueues those of the running modules that observe runs
 */
record HostSnapshot(
        Candidates candidates,
        List<LoadedModule> active,
        List<LoadedModule> inactive,
        Map<LoadedModule, ObserverQueue> observerQueues,
        Catalog catalog) {

    static HostSnapshot starting() {
        return new HostSnapshot(
                new Candidates(List.of()),
                List.of(),
                List.of(),
                Map.of(),
                Catalog.of(List.of(), List.of()).suspended("The server is starting or stopping."));
    }


}
