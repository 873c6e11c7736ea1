package dev.mortise.models.gemini;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;

/** A thought signature, kept just before the call or after the text that bore it. */
record ThoughtSignature(boolean ofCall, String base64) {
    /** Google's placeholder, for a call that another model or a hook made. */
    static final byte[] NONE = "skip_thought_signature_validator".getBytes(UTF_8);

    private static final String CALL = "call:";
    private static final String TEXT = "text:";

    static ThoughtSignature read(String kept) {
        return new ThoughtSignature(kept.startsWith(CALL), kept.substring(kept.indexOf(':') + 1));
    }

    String write() {
        return (ofCall ? CALL : TEXT) + base64;
    }

    byte[] bytes() {
        return Base64.getDecoder().decode(base64);
    }
}
