package dev.mortise.http.security;

import dev.mortise.api.Settings;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jose4j.jwt.consumer.InvalidJwtException;
import org.jose4j.jwt.consumer.JwtConsumer;
import org.jose4j.jwt.consumer.JwtContext;

/** The issuer of {@code mp.jwt.verify}, and those below {@code mortise.jwt.issuers}. A token is checked by the one that it names. */
public final class TrustedIssuers {
    private static final String MAIN = "mp.jwt.verify";
    private static final String FURTHER = "mortise.jwt.issuers";
    private static final JwtConsumer PARSER =
            JwtVerifier.unverified().setSkipAllValidators().build();

    private final Map<String, JwtVerifier> byUrl = new LinkedHashMap<>();

    /** @throws IllegalArgumentException if a setting is wrong */
    TrustedIssuers(Settings settings) {
        if (settings.get("mp.jwt.decrypt.key.location").isPresent()) {
            throw new IllegalArgumentException("Encrypted JWTs are not supported; remove mp.jwt.decrypt.key.location");
        }
        Settings claims = settings.under("mortise.jwt");
        add(settings.under(MAIN), new ClaimMapping(claims, settings.under(MAIN)));
        for (String name : furtherUrls(settings).keySet()) {
            Settings block = settings.under(FURTHER).under(name);
            add(block, new ClaimMapping(block, block));
        }
        if ((claims.get("tenant-claim").or(() -> claims.get("tenant")).isPresent()
                        || byUrl.values().stream().anyMatch(JwtVerifier::hasTenants))
                && !byUrl.values().stream().allMatch(JwtVerifier::hasTenants)) {
            throw new IllegalArgumentException(
                    "Some issuers have tenants and some have none, whose admins would reach into every tenant. Give each a tenant-claim or a tenant, below mortise.jwt or "
                            + FURTHER + ".NAME");
        }
    }

    /** The URL of each further issuer, by its name in the settings. */
    public static Map<String, String> furtherUrls(Settings settings) {
        Settings blocks = settings.under(FURTHER);
        Map<String, String> urls = new TreeMap<>();
        blocks.keys().stream()
                .map(key -> key.replaceFirst("\\..*", ""))
                .forEach(name -> urls.put(name, blocks.under(name).require("issuer")));
        return urls;
    }

    /** Empty if no issuer is trusted. */
    Optional<VerifiedToken> verify(String token, UserIdResolver userIds) {
        if (byUrl.isEmpty()) {
            return Optional.empty();
        }
        JwtContext parsed = parsed(token);
        Object named = parsed.getJwtClaims().getClaimValue("iss");
        JwtVerifier verifier = byUrl.size() == 1 ? byUrl.values().iterator().next() : byUrl.get(String.valueOf(named));
        if (verifier == null) {
            throw JwtErrors.ofUnknownIssuer(named);
        }
        return Optional.of(verifier.verify(parsed, userIds));
    }

    private void add(Settings verify, ClaimMapping mapping) {
        JwtVerifier.of(verify, mapping).ifPresent(verifier -> {
            if (byUrl.put(verify.require("issuer"), verifier) != null) {
                throw new IllegalArgumentException(
                        verify.fullKey("issuer") + " names an issuer that is trusted already");
            }
        });
    }

    private static JwtContext parsed(String token) {
        try {
            return PARSER.process(token);
        } catch (InvalidJwtException e) {
            throw JwtErrors.notAJwt(token);
        }
    }
}
