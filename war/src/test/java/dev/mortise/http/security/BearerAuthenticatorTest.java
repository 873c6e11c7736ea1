package dev.mortise.http.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.mortise.api.Failure;
import dev.mortise.api.Settings;
import dev.mortise.api.User;
import dev.mortise.http.problem.HttpProblem;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jose4j.jwk.JsonWebKey;
import org.jose4j.jwk.JsonWebKeySet;
import org.jose4j.jws.JsonWebSignature;
import org.jose4j.jwt.JwtClaims;
import org.jose4j.jwt.NumericDate;
import org.jose4j.keys.RsaKeyUtil;
import org.jose4j.lang.JoseException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BearerAuthenticatorTest {
    private static final KeyPair RSA = keys("RSA", 2048);
    private static final KeyPair OTHER_RSA = keys("RSA", 2048);
    private static final String PEM = RsaKeyUtil.pemEncode(RSA.getPublic());
    private static final User ANN = User.of("ann", "mortise-user");

    @TempDir
    Path home;

    private final Map<String, String> settings =
            new HashMap<>(Map.of("mp.jwt.verify.issuer", "issuer", "mp.jwt.verify.publickey", PEM));

    @Test
    void aGeneratedTokenIsKeptAndAGivenOneReplacesIt() throws IOException {
        authenticator();
        String generated = Files.readString(home.resolve("token")).strip();
        assertThat(authenticator().authenticate("bearer " + generated).name()).isEqualTo("admin");

        settings.put("mortise.token", "given");
        assertThat(identify("given").roles()).containsExactly(User.ADMIN);
        assertRefused(generated, "neither the admin token");
        assertRefused("give", "neither the admin token");
    }

    @Test
    void aTokenFileIsReadAsAnEditorSavesItAndAnEmptyOneOpensNothing() throws IOException {
        Files.writeString(home.resolve("token"), "\uFEFFmine\r\n");
        assertThat(identify("mine").name()).isEqualTo("admin");

        Files.writeString(home.resolve("token"), "\n");
        assertRefused("", "neither the admin token");
    }

    @Test
    void theKeyMayComeInEveryFormThatTheSpecificationLists() throws JoseException {
        String jwk = JsonWebKey.Factory.newJwk(RSA.getPublic()).toJson();
        String encoded = Base64.getUrlEncoder().withoutPadding().encodeToString(keySet().getBytes(UTF_8));

        for (String key : List.of(PEM, PEM.replaceAll("-----[A-Z ]+-----|\\s", ""), jwk, keySet(), encoded)) {
            settings.put("mp.jwt.verify.publickey", key);
            assertThat(identify(jwt(claims -> {}))).as(key).isEqualTo(ANN);
        }
    }

    @Test
    void theKeyMayBeInAFile() throws IOException, JoseException {
        Path file = Files.writeString(home.resolve("my key.pem"), "\uFEFF" + PEM);
        settings.remove("mp.jwt.verify.publickey");

        for (String location : List.of(file.toString(), file.toUri().toString())) {
            settings.put("mp.jwt.verify.publickey.location", location);
            assertThat(identify(jwt(claims -> {}))).isEqualTo(ANN);
        }
    }

    @Test
    void keysAreFetchedFromTheIssuerAndItsAbsenceIsNotTheCallersFault() throws IOException, JoseException {
        byte[] keys = keySet().getBytes(UTF_8);
        String token = jwt(claims -> {});
        HttpServer issuer = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        issuer.createContext("/keys", exchange -> {
            exchange.sendResponseHeaders(200, keys.length);
            exchange.getResponseBody().write(keys);
            exchange.close();
        });
        issuer.start();
        settings.remove("mp.jwt.verify.publickey");
        settings.put(
                "mp.jwt.verify.publickey.location",
                "http://127.0.0.1:" + issuer.getAddress().getPort() + "/keys");
        try {
            assertThat(identify(token)).isEqualTo(ANN);
        } finally {
            issuer.stop(0);
        }

        assertThatThrownBy(() -> identify(token))
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.code()).isEqualTo(Failure.UNAVAILABLE));
    }

    @Test
    void onlyTheConfiguredKeyAndAlgorithmCount() throws JoseException {
        KeyPair ec = keys("EC", 256);
        assertRefused(sign(claims(), OTHER_RSA, "RS256"), "signature");
        assertRefused(sign(claims(), RSA, "RS512"), "signature");
        assertRefused(sign(claims(), ec, "ES256"), "signature");

        settings.putAll(Map.of(
                "mp.jwt.verify.publickey",
                RsaKeyUtil.pemEncode(ec.getPublic()),
                "mp.jwt.verify.publickey.algorithm",
                "ES256"));
        assertThat(identify(sign(claims(), ec, "ES256"))).isEqualTo(ANN);
    }

    @Test
    void aTokenWithoutASignatureIsRefused() throws JoseException {
        String[] parts = jwt(claims -> {}).split("\\.", -1);
        String none = Base64.getUrlEncoder().withoutPadding().encodeToString("{\"alg\":\"none\"}".getBytes(UTF_8));

        assertRefused(none + "." + parts[1] + ".", "mp.jwt.verify.publickey.algorithm");
        assertRefused(parts[0] + "." + parts[1] + ".", "fits none of the keys that mp.jwt.verify.publickey gives");
    }

    @Test
    void anIssuerWithoutKeysMustBeAUrl() {
        settings.remove("mp.jwt.verify.publickey");

        assertThatThrownBy(this::authenticator)
                .hasMessageContainingAll("mp.jwt.verify.issuer", "not a URL", "mp.jwt.verify.publickey.location");
    }

    @Test
    void aJwtAtAServerWithoutAnIssuerIsToldOfThatKey() throws JoseException {
        settings.clear();

        assertRefused(jwt(claims -> {}), "mp.jwt.verify.issuer");
    }

    @Test
    void eachWrongClaimIsNamed() throws JoseException {
        NumericDate longAgo = NumericDate.fromSeconds(1_000_000_000);
        assertRefused(jwt(claims -> claims.setExpirationTime(longAgo)), "expired");
        assertRefused(jwt(claims -> claims.unsetClaim("exp")), "exp");
        assertRefused(jwt(claims -> claims.setIssuer("another")), "issuer");
        assertRefused(jwt(claims -> claims.setClaim("sub", 7)), "wrong type");
        assertRefused(jwt(claims -> claims.setClaim("exp", "soon")), "wrong type");
        assertRefused(jwt(claims -> claims.unsetClaim("sub")), "names no user");
        assertRefused(jwt(claims -> claims.setClaim("groups", 7)), "groups");
        assertRefused(jwt(claims -> claims.unsetClaim("groups")), "mortise-user");
        assertRefused(jwt(claims -> claims.setSubject("admin")), "'admin' needs the role");

        settings.put("mp.jwt.verify.token.age", "600");
        assertRefused(jwt(claims -> claims.setIssuedAt(longAgo)), "older");
        settings.put("mp.jwt.verify.audiences", "mortise, other");
        assertRefused(jwt(claims -> claims.setAudience("shop")), "audience");
        assertThat(identify(jwt(claims -> claims.setAudience("mortise")))).isEqualTo(ANN);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", " , ", "mortise"})
    void aTokenForAnotherApplicationIsRefusedWithTheKeyToSet(String audiences) throws JoseException {
        settings.put("mp.jwt.verify.audiences", audiences);

        assertRefused(jwt(claims -> claims.setAudience("payroll")), "add that to mp.jwt.verify.audiences");
        assertRefused(jwt(claims -> claims.setAudience("payroll", "")), "add that to mp.jwt.verify.audiences");
    }

    @Test
    void aTokenMayNameNoAudienceOnlyWhileTheServerHasNone() throws JoseException {
        assertThat(identify(jwt(claims -> {}))).isEqualTo(ANN);

        settings.put("mp.jwt.verify.audiences", "mortise");
        assertRefused(jwt(claims -> {}), "needs one of mp.jwt.verify.audiences");
        assertThat(identify(jwt(claims -> claims.setAudience("payroll", "mortise"))))
                .isEqualTo(ANN);
    }

    @Test
    void theNameIsUpnThenPreferredUsernameThenSubject() throws JoseException {
        JwtClaims claims = claims();
        claims.setClaim("preferred_username", "annie");
        assertThat(identify(sign(claims, RSA, "RS256")).name()).isEqualTo("annie");
        claims.setClaim("upn", "ann@example.org");
        assertThat(identify(sign(claims, RSA, "RS256")).name()).isEqualTo("ann@example.org");
    }

    @ParameterizedTest
    @CsvSource({
        "mp.jwt.verify.publickey, no key",
        "mp.jwt.verify.publickey, {}",
        "mp.jwt.verify.issuer, ''",
        "mp.jwt.verify.publickey.algorithm, HS256",
        "mp.jwt.verify.publickey.location, also.pem",
        "mp.jwt.decrypt.key.location, private.pem",
        "mortise.jwt.default-roles, mortise-user",
        "mortise.token, 口令"
    })
    void aWrongSettingIsNamed(String key, String value) {
        settings.put(key, value);

        assertThatThrownBy(this::authenticator)
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(key);
    }

    @Test
    void eachIssuerHasItsOwnKeyClaimsAndTenant() throws JoseException {
        settings.putAll(Map.of(
                "mortise.jwt.issuers.south.issuer",
                "south",
                "mortise.jwt.issuers.south.publickey",
                JsonWebKey.Factory.newJwk(OTHER_RSA.getPublic()).toJson(),
                "mortise.jwt.issuers.south.tenant",
                "south"));
        assertThatThrownBy(this::authenticator).hasMessageContaining("Some issuers have tenants");
        settings.put("mortise.jwt.tenant-claim", "org");
        JwtClaims claims = claims();
        claims.setClaim("org", List.of("north"));
        assertThat(identify(sign(claims, RSA, "RS256")).tenant()).contains("north");
        assertRefused(sign(claims, OTHER_RSA, "RS256"), "mp.jwt.verify.publickey");

        claims.setIssuer("south");
        assertThat(identify(sign(claims, OTHER_RSA, "RS256")).tenant()).contains("south");
        assertRefused(sign(claims, RSA, "RS256"), "mortise.jwt.issuers.south.publickey");
        claims.setAudience("another");
        assertRefused(sign(claims, OTHER_RSA, "RS256"), "mortise.jwt.issuers.south.audiences");
        assertRefused(jwt(other -> other.setIssuer("west")), "neither mp.jwt.verify.issuer nor");
    }

    @Test
    void aTokenMustNameExactlyOneTenant() throws JoseException {
        settings.put("mortise.jwt.tenant-claim", "org");

        for (Object org : Arrays.asList(null, " ", List.of(), List.of("north", "south"), Map.of("a", "b"))) {
            assertRefused(jwt(claims -> claims.setClaim("org", org)), "exactly one tenant");
        }
    }

    private BearerAuthenticator authenticator() {
        return new BearerAuthenticator(
                Settings.of(settings), home.resolve("token"), (named, issuer, subject) -> named, token -> {});
    }

    private User identify(String token) {
        return authenticator().authenticate("Bearer " + token);
    }

    private void assertRefused(String token, String cause) {
        assertThatThrownBy(() -> identify(token))
                .isInstanceOfAny(HttpProblem.class, Failure.class)
                .hasMessageContaining(cause);
    }

    private static String keySet() throws JoseException {
        return new JsonWebKeySet(
                        JsonWebKey.Factory.newJwk(OTHER_RSA.getPublic()), JsonWebKey.Factory.newJwk(RSA.getPublic()))
                .toJson();
    }

    private static JwtClaims claims() {
        var claims = new JwtClaims();
        claims.setIssuer("issuer");
        claims.setSubject("ann");
        claims.setStringListClaim("groups", "mortise-user");
        claims.setIssuedAtToNow();
        claims.setExpirationTimeMinutesInTheFuture(60);
        return claims;
    }

    private static String jwt(Consumer<JwtClaims> change) throws JoseException {
        JwtClaims claims = claims();
        change.accept(claims);
        return sign(claims, RSA, "RS256");
    }

    private static String sign(JwtClaims claims, KeyPair keys, String algorithm) throws JoseException {
        var signature = new JsonWebSignature();
        signature.setAlgorithmHeaderValue(algorithm);
        signature.setKey(keys.getPrivate());
        signature.setPayload(claims.toJson());
        return signature.getCompactSerialization();
    }

    private static KeyPair keys(String algorithm, int bits) {
        try {
            var generator = KeyPairGenerator.getInstance(algorithm);
            generator.initialize(bits);
            return generator.generateKeyPair();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }
}
