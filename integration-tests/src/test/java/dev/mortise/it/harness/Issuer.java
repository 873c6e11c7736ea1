package dev.mortise.it.harness;

import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.Map;
import org.jose4j.jws.AlgorithmIdentifiers;
import org.jose4j.jws.JsonWebSignature;
import org.jose4j.jwt.JwtClaims;
import org.jose4j.keys.RsaKeyUtil;

/** An identity provider with a key of its own making. */
public final class Issuer {
    private static final String NAME = "https://issuer.example";

    private final KeyPair keys =
            Io.get(() -> KeyPairGenerator.getInstance("RSA").generateKeyPair());

    /** What makes a server trust it. */
    public Map<String, String> settings() {
        return Map.of("mp.jwt.verify.issuer", NAME, "mp.jwt.verify.publickey", RsaKeyUtil.pemEncode(keys.getPublic()));
    }

    public String token(String user, String... groups) {
        return tokenOf(user, user, groups);
    }

    /** With the tenant in the claim {@code org}. */
    public String tokenIn(String tenant, String user, String... groups) {
        var claims = new JwtClaims();
        claims.setClaim("org", tenant);
        return signed(claims, user, user, groups);
    }

    public String tokenOf(String subject, String user, String... groups) {
        return signed(new JwtClaims(), subject, user, groups);
    }

    private String signed(JwtClaims claims, String subject, String user, String... groups) {
        claims.setSubject(subject);
        claims.setIssuer(NAME);
        claims.setClaim("upn", user);
        claims.setStringListClaim("groups", groups);
        claims.setIssuedAtToNow();
        claims.setExpirationTimeMinutesInTheFuture(60);
        var signature = new JsonWebSignature();
        signature.setAlgorithmHeaderValue(AlgorithmIdentifiers.RSA_USING_SHA256);
        signature.setKey(keys.getPrivate());
        signature.setPayload(claims.toJson());
        return Io.get(signature::getCompactSerialization);
    }
}
