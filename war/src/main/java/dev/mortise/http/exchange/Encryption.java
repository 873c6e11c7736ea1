package dev.mortise.http.exchange;

import jakarta.json.Json;
import jakarta.json.JsonObject;
import java.io.StringReader;
import java.security.Key;
import java.security.ProviderException;
import java.util.List;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.jose4j.jwa.AlgorithmConstraints;
import org.jose4j.jwe.ContentEncryptionAlgorithmIdentifiers;
import org.jose4j.jwe.JsonWebEncryption;
import org.jose4j.jwe.KeyManagementAlgorithmIdentifiers;
import org.jose4j.keys.AesKey;
import org.jose4j.lang.JoseException;

/** Encrypts JSON with AES-256-GCM, under the first of the operator's keys. Any of them decrypts, so that they can be rotated. */
final class Encryption {
    private static final int SHORTEST_KEY = 32;
    private static final String PURPOSE = "for";

    private final List<Key> keys;

    Encryption(List<String> secrets, String setting) {
        if (secrets.isEmpty() || secrets.stream().anyMatch(secret -> secret.length() < SHORTEST_KEY)) {
            throw new IllegalArgumentException(setting + " must be at least " + SHORTEST_KEY
                    + " random characters, such as 'openssl rand -hex 32' prints. Users' tokens are encrypted with it");
        }
        keys = secrets.stream()
                .<Key>map(secret -> new AesKey(DigestUtils.sha256(secret)))
                .toList();
    }

    /** @param purpose says whose it is and what for, so that it cannot pass for anything else */
    String encrypt(String purpose, JsonObject content) {
        var sealed = new JsonWebEncryption();
        sealed.setAlgorithmHeaderValue(KeyManagementAlgorithmIdentifiers.DIRECT);
        sealed.setEncryptionMethodHeaderParameter(ContentEncryptionAlgorithmIdentifiers.AES_256_GCM);
        sealed.setKey(keys.get(0));
        sealed.setPayload(
                Json.createObjectBuilder(content).add(PURPOSE, purpose).build().toString());
        try {
            return sealed.getCompactSerialization();
        } catch (JoseException e) {
            throw new IllegalStateException("This Java has no AES-256-GCM", e);
        }
    }

    /** Empty if no key fits, or if it was encrypted for another purpose. */
    Optional<JsonObject> decrypt(String purpose, String encrypted) {
        return keys.stream()
                .flatMap(key -> decrypt(key, encrypted).stream())
                .findFirst()
                .filter(content -> content.getString(PURPOSE).equals(purpose));
    }

    private static Optional<JsonObject> decrypt(Key key, String encrypted) {
        var sealed = new JsonWebEncryption();
        sealed.setAlgorithmConstraints(new AlgorithmConstraints(
                AlgorithmConstraints.ConstraintType.PERMIT, KeyManagementAlgorithmIdentifiers.DIRECT));
        try {
            sealed.setCompactSerialization(encrypted);
            sealed.setKey(key);
            return Optional.of(
                    Json.createReader(new StringReader(sealed.getPayload())).readObject());
        } catch (JoseException | IllegalArgumentException | ProviderException e) {
            return Optional.empty();
        }
    }
}
