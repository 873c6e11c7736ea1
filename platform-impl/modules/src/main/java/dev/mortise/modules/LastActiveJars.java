package dev.mortise.modules;

import dev.mortise.core.journal.ModuleStore.LastActive;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The JAR that was last active under each module's name, which a failed start does not make the host forget. If it had
 * global hooks or processors, no call may pass without them: the module is required until it is mended or removed.
 */
record LastActiveJars(Map<String, LastActive> byName) {
    boolean includes(Candidate offer) {
        LastActive last = byName.get(offer.name());
        return last != null && last.hash().equals(offer.archive().hash());
    }

    boolean hadGlobals(String name) {
        LastActive last = byName.get(name);
        return last != null && last.global();
    }

    /** The modules that are required and do not serve. */
    List<String> missing(Candidates offers) {
        return offers.all().stream()
                .map(Candidate::name)
                .distinct()
                .filter(name -> isMissing(name, offers))
                .toList();
    }

    /** A newer version may stand in for the last active one. An older one may lack its hooks, and so may not. */
    boolean isMissing(String name, Candidates offers) {
        Optional<Candidate> deciding = offers.newestFirst().stream()
                .filter(offer -> offer.name().equals(name))
                .filter(offer -> offer.isServing() || (includes(offer) && offer.fault() != null))
                .findFirst();
        return hadGlobals(name) && deciding.filter(Candidate::isServing).isEmpty();
    }
}
