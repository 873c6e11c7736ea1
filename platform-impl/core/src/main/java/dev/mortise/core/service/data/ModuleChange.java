package dev.mortise.core.service.data;

import dev.mortise.core.store.ModuleStore;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A module began or ceased to take new runs.
 *
 * @param hash of its JAR or its agent file
 * @param by absent for a change in a watched folder, or in the configuration
 */
public record ModuleChange(
        Instant time,
        Action action,
        String module,
        String version,
        String hash,
        @Nullable String file,
        @Nullable String by) {
    public enum Action {
        INSTALLED,
        REMOVED
    }

    /** A version that another replaces is not reported as removed. */
    public static List<ModuleChange> between(
            List<ModuleStore.Offer> before, List<ModuleStore.Offer> after, @Nullable String by) {
        Set<ModuleStore.Jar> old = serving(before).map(ModuleStore.Offer::jar).collect(Collectors.toSet());
        Set<String> names = serving(after).map(offer -> offer.jar().name()).collect(Collectors.toSet());
        return Stream.concat(
                        serving(before)
                                .filter(offer -> !names.contains(offer.jar().name()))
                                .map(offer -> of(Action.REMOVED, offer, by)),
                        serving(after)
                                .filter(offer -> !old.contains(offer.jar()))
                                .map(offer -> of(Action.INSTALLED, offer, by)))
                .toList();
    }

    private static Stream<ModuleStore.Offer> serving(List<ModuleStore.Offer> offers) {
        return offers.stream().filter(offer -> offer.servedAs() != null);
    }

    private static ModuleChange of(Action action, ModuleStore.Offer offer, @Nullable String by) {
        ModuleStore.Jar jar = offer.jar();
        return new ModuleChange(Instant.now(), action, jar.name(), jar.version(), jar.hash(), offer.file(), by);
    }
}
