package dev.mortise.models.anthropic;

import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * A digest of all that a model has been sent so far. Anthropic ties each thinking block to what came before it, and
 * refuses the request if a processor, a window or a summary has changed that since. Such a block is left out.
 */
record HistoryDigest(String digest) {
    static final HistoryDigest START = new HistoryDigest("");

    HistoryDigest after(Object sent) {
        return new HistoryDigest(DigestUtils.sha256Hex(digest + sent));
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
