package dev.mortise.http.protocol;

import jakarta.json.Json;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;

/** Derives idempotency keys from what identifies a client's request. Stores hold them, so the derivation must not change. */
public final class IdempotencyKeys {
    private static final int DIGITS = 32;

    private IdempotencyKeys() {}

    /** 32 hexadecimal digits that stand for these values. */
    public static String of(Object... values) {
        List<String> texts = Stream.of(values).map(Object::toString).toList();
        return DigestUtils.sha256Hex(Json.createArrayBuilder(texts).build().toString())
                .substring(0, DIGITS);
    }
}
