package dev.mortise.http.exchange;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.mortise.api.Failure;
import dev.mortise.api.Settings;
import dev.mortise.api.Storage;
import dev.mortise.api.User;
import dev.mortise.core.machine.fact.Outcome;
import dev.mortise.core.service.data.UserTokens;
import dev.mortise.http.security.VerifiedToken;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.logging.Logger;
import org.apache.commons.codec.digest.DigestUtils;

/** Exchanges a user's own token for a target's. Once that token is no longer good, it goes on with the user's offline access. */
public final class TokenExchange implements UserTokens {
    private static final Logger LOG = Logger.getLogger(TokenExchange.class.getName());
    private static final String ACCESS_TOKEN = "urn:ietf:params:oauth:token-type:access_token";
    /** The admin token and beans have no account at an identity provider. */
    private static final Set<String> NOBODY = Set.of("admin", "system");

    private final ExchangeSettings settings;
    private final Optional<TokenVault> vault;
    private final InstantSource clock;
    /** A token is looked at again after this long, in case its user has been erased or a crash has left a run asleep. */
    private final Cache<String, Boolean> lately = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(100_000)
            .expireAfterWrite(Duration.ofSeconds(5))
            .build();

    private final Cache<List<String>, AccessToken> exchanged = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(10_000)
            .expireAfterWrite(Duration.ofMinutes(5))
            .build();

    /** @throws IllegalArgumentException if a setting is wrong */
    public TokenExchange(
            Settings root,
            Function<String, Storage> storages,
            BiConsumer<String, String> signedIn,
            InstantSource clock) {
        this.clock = clock;
        settings = new ExchangeSettings(root);
        vault = settings.hasTargets()
                ? Optional.of(new TokenVault(storages, signedIn, settings.encryption(), clock))
                : Optional.empty();
    }

    /** Keeps a token that a user has called with. A store that is away does not fail their request here. */
    public void keep(VerifiedToken token) {
        if (vault.isEmpty()) {
            return;
        }
        String digest = DigestUtils.sha256Hex(token.token());
        try {
            if (lately.getIfPresent(digest) == null) {
                vault.get().keep(token);
                lately.put(digest, true);
            }
        } catch (Failure failure) {
            LOG.fine(() -> "A user's token was not kept: " + failure.getMessage());
        }
    }

    /** Empty if no run could use it. */
    public Optional<OfflineAccess> offlineAccessOf(User user) {
        return vault.flatMap(tokens -> tokens.read(user.id())
                .flatMap(held -> settings.provider(held.issuer())
                        .map(provider -> new OfflineAccess(user.id(), held, tokens, provider))));
    }

    @Override
    public Outcome tokenFor(User user, String target) {
        Map<String, String> parameters = settings.target(target);
        if (NOBODY.contains(user.id())) {
            throw Failure.permanent(
                    Failure.FORBIDDEN,
                    "Only a user of the identity provider can be acted for at '" + target + "', and this run is the "
                            + (user.id().equals("admin") ? "admin token's." : "server's own."));
        }
        HeldTokens held = vault.orElseThrow().read(user.id()).orElse(null);
        if (held == null) {
            return new SignInNeeded("none", null);
        }
        IdentityProvider provider = settings.provider(held.issuer())
                .orElseThrow(() -> Failure.permanent(
                        Failure.FORBIDDEN,
                        "This server has no client at " + held.issuer() + ". Give it one below mortise.exchange."));
        List<String> key = List.of(user.id(), held.version(), target);
        AccessToken known = exchanged.getIfPresent(key);
        if (known != null && known.isUsableAt(clock.instant())) {
            return new Granted(known.value());
        }

        var offline = new OfflineAccess(user.id(), held, vault.get(), provider);
        String refusal = null;
        for (Supplier<Optional<AccessToken>> source : List.<Supplier<Optional<AccessToken>>>of(
                () -> Optional.of(held.presented()).filter(token -> token.isUsableAt(clock.instant())),
                offline::accessToken)) {
            try {
                Optional<AccessToken> subject = source.get();
                if (subject.isPresent()) {
                    AccessToken token = exchange(provider, subject.get(), parameters);
                    exchanged.put(key, token);
                    return new Granted(token.value());
                }
            } catch (IdentityProvider.GrantRefused refused) {
                refusal = refused.getMessage();
                LOG.info(() ->
                        "The identity provider gave no token for the target '" + target + "': " + refused.getMessage());
            }
        }
        return new SignInNeeded(held.version(), refusal);
    }

    private AccessToken exchange(IdentityProvider provider, AccessToken subject, Map<String, String> target)
            throws IdentityProvider.GrantRefused {
        Map<String, String> fields = new HashMap<>(target);
        fields.putAll(Map.of(
                "grant_type",
                "urn:ietf:params:oauth:grant-type:token-exchange",
                "subject_token",
                subject.value(),
                "subject_token_type",
                ACCESS_TOKEN,
                "requested_token_type",
                ACCESS_TOKEN));
        Instant asked = clock.instant();
        return AccessToken.of(provider.requestToken(fields), asked);
    }
}
