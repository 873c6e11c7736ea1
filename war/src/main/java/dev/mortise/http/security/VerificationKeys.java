package dev.mortise.http.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.api.Settings;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.spec.X509EncodedKeySpec;
import java.time.InstantSource;
import java.util.Base64;
import java.util.Optional;
import org.jose4j.json.JsonUtil;
import org.jose4j.jwk.JsonWebKey;
import org.jose4j.jwk.JsonWebKeySet;
import org.jose4j.keys.resolvers.JwksVerificationKeyResolver;
import org.jose4j.keys.resolvers.VerificationKeyResolver;
import org.jose4j.lang.JoseException;

/**
 * The issuer's public keys: in the forms that MicroProfile JWT lists, which are PEM, JWK and JWKS, plain or in base64url, or else
 * those that its discovery document names.
 *
 * @param setting the key that they were configured by
 */
record VerificationKeys(VerificationKeyResolver resolver, String setting) {
    private static final String INLINE = "publickey";
    private static final String LOCATION = "publickey.location";
    private static final String ISSUER = "issuer";

    /** Empty if neither a key nor an issuer is configured. */
    static Optional<VerificationKeys> of(Settings verify, String algorithm) {
        Optional<String> inline = verify.get(INLINE);
        Optional<String> location = verify.get(LOCATION);
        if (inline.isPresent() && location.isPresent()) {
            throw new IllegalArgumentException(
                    "Set " + verify.fullKey(INLINE) + " or " + verify.fullKey(LOCATION) + ", not both");
        }
        if (inline.isEmpty() && location.isEmpty()) {
            return verify.get(ISSUER).map(issuer -> discovered(verify, issuer));
        }
        String setting = verify.fullKey(inline.isPresent() ? INLINE : LOCATION);
        try {
            return Optional.of(new VerificationKeys(
                    inline.isPresent() ? parse(inline.get(), algorithm) : load(location.get(), algorithm), setting));
        } catch (IOException | JoseException | GeneralSecurityException | IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    setting + " must give a public key for " + algorithm + " as PEM, JWK or JWKS (" + e + ")", e);
        }
    }

    private static VerificationKeys discovered(Settings verify, String issuer) {
        if (!issuer.matches("(?i)https?://[^/?#\\s][^?#\\s]*")) {
            throw new IllegalArgumentException(verify.fullKey(ISSUER) + " is '" + issuer
                    + "', which is not a URL at which its keys could be found. Give its whole URL, or set "
                    + verify.fullKey(LOCATION));
        }
        return new VerificationKeys(
                new IssuerKeyCache(KeySource.discoveredAt(issuer), InstantSource.system()), verify.fullKey(ISSUER));
    }

    private static VerificationKeyResolver load(String location, String algorithm)
            throws IOException, JoseException, GeneralSecurityException {
        if (location.matches("(?i)https?://.*")) {
            return new IssuerKeyCache(KeySource.at(location), InstantSource.system());
        }
        Path file = location.startsWith("file:") ? Path.of(URI.create(location)) : Path.of(location);
        return parse(Files.readString(file).replaceFirst("^\uFEFF", "").strip(), algorithm);
    }

    private static VerificationKeyResolver parse(String text, String algorithm)
            throws JoseException, GeneralSecurityException {
        boolean encodedJson = text.startsWith("ey") || text.startsWith("ew");
        String json = encodedJson ? new String(Base64.getUrlDecoder().decode(text), UTF_8) : text;
        if (json.startsWith("{")) {
            return fromJson(json);
        }
        byte[] encoded = Base64.getDecoder().decode(text.replaceAll("-----[A-Z ]+-----|\\s", ""));
        var key = KeyFactory.getInstance(algorithm.startsWith("ES") ? "EC" : "RSA")
                .generatePublic(new X509EncodedKeySpec(encoded));
        return (signature, nesting) -> key;
    }

    private static VerificationKeyResolver fromJson(String json) throws JoseException {
        if (JsonUtil.parseJson(json).containsKey(JsonWebKeySet.JWK_SET_MEMBER_NAME)) {
            var keys = new JwksVerificationKeyResolver(new JsonWebKeySet(json).getJsonWebKeys());
            keys.setDisambiguateWithVerifySignature(true);
            return keys;
        }
        var key = JsonWebKey.Factory.newJwk(json).getKey();
        return (signature, nesting) -> key;
    }
}
