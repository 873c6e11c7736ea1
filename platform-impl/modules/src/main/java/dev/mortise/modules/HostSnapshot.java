package dev.mortise.modules;

import dev.mortise.core.catalog.Catalog;
import java.util.List;
import java.util.Map;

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


}
