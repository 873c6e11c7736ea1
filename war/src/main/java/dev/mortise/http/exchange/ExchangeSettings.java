package dev.mortise.http.exchange;

import dev.mortise.api.Settings;
import dev.mortise.core.service.data.UserTokens;
import dev.mortise.http.security.TrustedIssuers;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The {@code mortise.exchange.*} settings. */
final class ExchangeSettings {
    private final Settings settings;
    private final Map<String, Map<String, String>> targets = new HashMap<>();
    private final Map<String, IdentityProvider> providers = new HashMap<>();

    /** @throws IllegalArgumentException if a setting is wrong */
    ExchangeSettings(Settings root) {
        settings = root.under("mortise.exchange");
        Settings blocks = settings.under("targets");
        blocks.keys().stream()
                .map(key -> key.replaceFirst("\\..*", ""))
                .forEach(name -> targets.put(name, parametersOf(blocks.under(name))));
        if (!targets.isEmpty()) {
            root.get("mp.jwt.verify.issuer").ifPresent(issuer -> add(issuer, settings));
            TrustedIssuers.furtherUrls(root)
                    .forEach((name, issuer) ->
                            add(issuer, settings.under("issuers").under(name)));
            if (providers.isEmpty()) {
                throw new IllegalArgumentException(
                        settings.fullKey("targets") + " needs mp.jwt.verify.issuer, and this server's client there as "
                                + settings.fullKey("client-id"));
            }
        }
    }

    boolean hasTargets() {
        return !targets.isEmpty();
    }

    /** What a token request says of the target. */
    Map<String, String> target(String name) {
        return Optional.ofNullable(targets.get(name)).orElseThrow(() -> UserTokens.noSuchTarget(name));
    }

    /** Empty if this server has no client at that issuer. */
    Optional<IdentityProvider> provider(String issuer) {
        return Optional.ofNullable(providers.get(issuer));
    }

    Encryption encryption() {
        return new Encryption(settings.list("key"), settings.fullKey("key"));
    }

    private void add(String issuer, Settings client) {
        client.get("client-id")
                .ifPresent(
                        id -> providers.put(issuer, new IdentityProvider(issuer, id, client.require("client-secret"))));
    }

    private static Map<String, String> parametersOf(Settings target) {
        Map<String, String> parameters = new HashMap<>();
        Stream.of("audience", "resource")
                .forEach(name -> target.get(name).ifPresent(value -> parameters.put(name, value)));
        if (parameters.isEmpty()) {
            throw new IllegalArgumentException("Set " + target.fullKey("audience") + " or " + target.fullKey("resource")
                    + ", so that its tokens are for that service alone");
        }
        target.get("scopes").ifPresent(any -> parameters.put("scope", String.join(" ", target.list("scopes"))));
        return parameters;
    }
}
