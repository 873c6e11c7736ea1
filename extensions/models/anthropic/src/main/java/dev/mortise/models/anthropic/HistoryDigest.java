package dev.mortise.models.anthropic;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Optional;

/**
 * A digest of all that a model has been sent so far. Anthropic ties each thinking block to what came before it, and
 * refuses the request if a processor, a window or a summary has changed that since. Such a block is left out.
 */
record HistoryDigest(String digest) {
    static final HistoryDigest START = new HistoryDigest("");

    HistoryDigest after(Object sent) {
        try {
            byte[] hash = MessageDigest.getInstance("SHA-256").digest((digest + sent).getBytes(UTF_8));
            return new HistoryDigest(HexFormat.of().formatHex(hash));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    /** What to keep of a block that was made at this point. */
    String bind(String block) {
        return digest + block;
    }

    /** The block, if it was made at this point. */
    Optional<String> unbind(String kept) {
        return kept.startsWith(digest) ? Optional.of(kept.substring(digest.length())) : Optional.empty();
    }
}
