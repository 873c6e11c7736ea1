package dev.mortise.models.common.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.api.Failure;

/** Counts what one reply holds. A stream's framing is many times its content, and does not count. */
public final class ReplySizeLimit {
    static final String KEY = "mortise.limits.model-reply";

    private final long limit;
    private long used;

    ReplySizeLimit(long limit) {
        this.limit = limit;
    }

    /** Returns the text, if the reply has room for it. */
    public String admit(String text) {
        used += text.getBytes(UTF_8).length;
        if (used > limit) {
            throw exceeded(limit);
        }
        return text;
    }

    public long used() {
        return used;
    }

    static Failure exceeded(long limit) {
        return Failure.permanent(
                "reply_too_large",
                "The model's reply is larger than " + limit + " bytes; raise " + KEY + " to accept it");
    }
}
