package dev.mortise.models.common.http;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.HexFormat;

/** Text that was cut inside an emoji holds half a surrogate pair, for which services refuse the whole request. */
final class UnpairedSurrogates {
    private static final int ESCAPE_LENGTH = 6;
    private static final byte[] REPLACEMENT = "FFFD".getBytes(US_ASCII);

    private UnpairedSurrogates() {}

    /** Changes valid JSON in place. UTF-8 cannot hold such a half, so it can only be there as an escape. */
    static void replaceUnpaired(byte[] json) {
        int at = 0;
        while (at < json.length) {
            if (json[at] != '\\') {
                at++;
                continue;
            }
            char escaped = escapedAt(json, at);
            if (Character.isSurrogatePair(escaped, escapedAt(json, at + ESCAPE_LENGTH))) {
                at += ESCAPE_LENGTH;
            } else if (Character.isSurrogate(escaped)) {
                System.arraycopy(REPLACEMENT, 0, json, at + 2, REPLACEMENT.length);
            }
            at += 2;
        }
    }

    /** The character whose hexadecimal escape begins here, or else zero. */
    private static char escapedAt(byte[] json, int at) {
        return at + ESCAPE_LENGTH <= json.length && json[at] == '\\' && json[at + 1] == 'u'
                ? (char) HexFormat.fromHexDigits(new String(json, at + 2, 4, US_ASCII))
                : 0;
    }
}
