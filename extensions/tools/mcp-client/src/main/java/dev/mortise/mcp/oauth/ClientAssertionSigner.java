package dev.mortise.mcp.oauth;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.api.Settings;
import dev.mortise.mcp.protocol.McpJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.interfaces.ECPrivateKey;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.PKCS8EncodedKeySpec;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Signs the tokens by which a client proves who it is with a private key (RFC 7523). */
final class ClientAssertionSigner {
    private static final Pattern PEM = Pattern.compile("-----BEGIN PRIVATE KEY-----([^-]+)-----END");
    private static final int SECONDS_VALID = 60;

    private final PrivateKey key;
    private final String algorithm;
    private final Map<String, String> header = new HashMap<>();

    ClientAssertionSigner(Settings block) {
        key = read(block.path("private-key").orElseThrow(), block.fullKey("private-key"));
        if (key instanceof ECPrivateKey curved) {
            int bits = curved.getParams().getCurve().getField().getFieldSize();
            // The largest curve has 521 bits.
            int digest = Math.min(bits, 512);
            algorithm = "SHA" + digest + "withECDSAinP1363Format";
            header.put("alg", "ES" + digest);
        } else {
            algorithm = "SHA256withRSA";
            header.put("alg", "RS256");
        }
        block.get("key-id").ifPresent(id -> header.put("kid", id));
    }

    String sign(String client, String audience) {
        long now = Instant.now().getEpochSecond();
        Map<String, ?> claims = Map.of(
                "iss", client,
                "sub", client,
                "aud", audience,
                "jti", UUID.randomUUID().toString(),
                "iat", now,
                "exp", now + SECONDS_VALID);
        String signed = encode(header) + "." + encode(claims);
        try {
            Signature signature = Signature.getInstance(algorithm);
            signature.initSign(key);
            signature.update(signed.getBytes(UTF_8));
            return signed + "." + encode(signature.sign());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("The private key cannot sign with " + algorithm, e);
        }
    }

    private static PrivateKey read(Path file, String setting) {
        try {
            Matcher pem = PEM.matcher(new String(Files.readAllBytes(file), UTF_8));
            var spec = new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(pem.find() ? pem.group(1) : ""));
            try {
                return KeyFactory.getInstance("RSA").generatePrivate(spec);
            } catch (InvalidKeySpecException notRsa) {
                return KeyFactory.getInstance("EC").generatePrivate(spec);
            }
        } catch (IOException e) {
            throw new IllegalArgumentException(setting + " names " + file + ", which cannot be read", e);
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    setting + " must name a file with an RSA or EC key that begins with BEGIN PRIVATE KEY;"
                            + " 'openssl pkcs8 -topk8 -nocrypt' converts other forms",
                    e);
        }
    }

    private static String encode(Map<String, ?> json) {
        return encode(McpJson.tree(json).toString().getBytes(UTF_8));
    }

    private static String encode(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}
