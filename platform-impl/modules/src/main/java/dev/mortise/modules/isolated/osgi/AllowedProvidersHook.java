package dev.mortise.modules.isolated.osgi;

import java.util.Collection;
import java.util.Map;
import java.util.Set;
import org.osgi.framework.Bundle;
import org.osgi.framework.Constants;
import org.osgi.framework.hooks.resolver.ResolverHook;
import org.osgi.framework.wiring.BundleCapability;
import org.osgi.framework.wiring.BundleRequirement;
import org.osgi.framework.wiring.BundleRevision;

/**
 * Shows the resolver only the providers that the host chose. The framework also holds draining versions, and would
 * prefer them because they are resolved already.
 */
final class AllowedProvidersHook implements ResolverHook {
    private volatile Map<Bundle, Set<Bundle>> allowed = Map.of();

    void limitTo(Map<Bundle, Set<Bundle>> providers) {
        allowed = providers;
    }

    @Override
    public void filterResolvable(Collection<BundleRevision> revisions) {
        revisions.removeIf(revision ->
                revision.getBundle().getState() == Bundle.INSTALLED && !allowed.containsKey(revision.getBundle()));
    }

    /** An old version runs beside its successor while it drains, singleton or not. */
    @Override
    public void filterSingletonCollisions(BundleCapability singleton, Collection<BundleCapability> collisions) {
        collisions.clear();
    }

    @Override
    public void filterMatches(BundleRequirement requirement, Collection<BundleCapability> matches) {
        Bundle importer = requirement.getRevision().getBundle();
        Set<Bundle> providers = allowed.getOrDefault(importer, Set.of());
        matches.removeIf(match -> {
            Bundle exporter = match.getRevision().getBundle();
            return exporter.getBundleId() != Constants.SYSTEM_BUNDLE_ID
                    && !exporter.equals(importer)
                    && !providers.contains(exporter);
        });
        // bnd imports what a bundle exports. Taking that from another version would mix the two versions' classes.
        if (matches.stream().anyMatch(match -> match.getRevision().getBundle().equals(importer))) {
            matches.removeIf(match -> !match.getRevision().getBundle().equals(importer));
        }
    }

    @Override
    public void end() {}
}
