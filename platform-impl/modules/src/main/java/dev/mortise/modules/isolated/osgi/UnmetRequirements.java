package dev.mortise.modules.isolated.osgi;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.wiring.BundleCapability;
import org.osgi.framework.wiring.BundleRequirement;
import org.osgi.framework.wiring.BundleRevision;

/** Says why a bundle does not resolve. The resolver itself stops at the first reason, and speaks in LDAP filters. */
final class UnmetRequirements {
    private static final Pattern AT_LEAST = Pattern.compile("(?<!!)\\((?:bundle-)?version>=([^)]+)\\)");
    private static final Pattern ABOVE = Pattern.compile("!\\((?:bundle-)?version<=([^)]+)\\)");
    private static final Pattern AT_MOST = Pattern.compile("(?<!!)\\((?:bundle-)?version<=([^)]+)\\)");
    private static final Pattern BELOW = Pattern.compile("!\\((?:bundle-)?version>=([^)]+)\\)");

    private UnmetRequirements() {}

    static List<String> of(Bundle bundle, List<BundleRevision> available) {
        List<String> reasons = new ArrayList<>();
        for (BundleRequirement requirement : bundle.adapt(BundleRevision.class).getDeclaredRequirements(null)) {
            List<BundleCapability> capabilities = available.stream()
                    .flatMap(revision -> revision.getDeclaredCapabilities(requirement.getNamespace()).stream())
                    .toList();
            List<BundleCapability> matches =
                    capabilities.stream().filter(requirement::matches).toList();
            if (!isMandatory(requirement)) {
                continue;
            }
            if (matches.isEmpty()) {
                reasons.add(missing(requirement, capabilities));
            } else if (matches.stream()
                    .allMatch(match -> isUnresolved(match.getRevision().getBundle(), bundle))) {
                reasons.add(
                        "It needs the module " + matches.get(0).getRevision().getSymbolicName()
                                + ", which does not resolve either. Fix that one first.");
            }
        }
        return reasons.isEmpty()
                ? List.of(resolverMessage(bundle))
                : reasons.stream().distinct().toList();
    }

    private static boolean isUnresolved(Bundle provider, Bundle importer) {
        return provider.getState() == Bundle.INSTALLED && !provider.equals(importer);
    }

    private static boolean isMandatory(BundleRequirement requirement) {
        Map<String, String> directives = requirement.getDirectives();
        return directives.getOrDefault("resolution", "mandatory").equals("mandatory")
                && directives.getOrDefault("effective", "resolve").equals("resolve");
    }

    private static String missing(BundleRequirement requirement, List<BundleCapability> capabilities) {
        String namespace = requirement.getNamespace();
        String filter = requirement.getDirectives().getOrDefault(Constants.FILTER_DIRECTIVE, "");
        boolean isPackage = namespace.equals(BundleRevision.PACKAGE_NAMESPACE);
        if (namespace.equals("osgi.ee")) {
            return "It needs the Java " + filter + ", but the server runs on Java "
                    + Runtime.version().feature() + ". Build it for that release, or run the server on a newer Java.";
        }
        if (!isPackage && !namespace.equals(BundleRevision.BUNDLE_NAMESPACE)) {
            return "It requires the capability " + namespace + " " + filter
                    + ", which nothing provides. Install a module that does, or take it out of Require-Capability.";
        }
        String name = find(Pattern.compile("\\(" + Pattern.quote(namespace) + "=([^)]+)\\)"), filter)
                .orElse(filter);
        List<String> present = capabilities.stream()
                .filter(capability -> name.equals(capability.getAttributes().get(namespace)))
                .map(capability -> holder(capability) + " has "
                        + capability.getAttributes().get(isPackage ? "version" : "bundle-version"))
                .distinct()
                .toList();
        String wanted = "It needs the " + (isPackage ? "package " : "module ") + name + range(filter);
        if (!present.isEmpty()) {
            return wanted + ", but " + String.join(" and ", present)
                    + ". Install a version that fits, or build the module against this one.";
        }
        return wanted
                + (isPackage
                        ? ", which nothing exports. Install a module that does, or put the library on Bundle-ClassPath."
                        : ", which is not installed. Install that one.");
    }

    private static String holder(BundleCapability capability) {
        Bundle bundle = capability.getRevision().getBundle();
        return bundle.getBundleId() == Constants.SYSTEM_BUNDLE_ID ? "the server" : bundle.getSymbolicName();
    }

    private static String range(String filter) {
        Optional<String> floor = find(AT_LEAST, filter)
                .map(version -> "[" + version)
                .or(() -> find(ABOVE, filter).map(version -> "(" + version));
        Optional<String> ceiling = find(BELOW, filter)
                .map(version -> version + ")")
                .or(() -> find(AT_MOST, filter).map(version -> version + "]"));
        return ceiling.map(end -> " in a version in " + floor.orElse("[0.0.0") + "," + end)
                .or(() -> floor.map(start -> " in version " + start.substring(1) + " or later"))
                .orElse("");
    }

    private static Optional<String> find(Pattern pattern, String filter) {
        return pattern.matcher(filter).results().map(match -> match.group(1)).findFirst();
    }

    /** The framework gives a reason, such as a conflict of {@code uses}, only to one who tries to start the bundle. */
    private static String resolverMessage(Bundle bundle) {
        String reason = "Its imports cannot be wired consistently.";
        try {
            bundle.start(Bundle.START_TRANSIENT);
            return reason;
        } catch (BundleException e) {
            return reason + " " + e.getMessage();
        }
    }
}
