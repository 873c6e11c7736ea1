package dev.mortise.abilities.memory;

import dev.mortise.abilities.common.Texts;
import dev.mortise.abilities.search.Terms;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.regex.Pattern;
import org.apache.commons.codec.digest.DigestUtils;

/** One thing that is remembered. Its id comes from its text, so saving it again changes nothing. */
record RememberedFact(String id, String text, Instant savedAt) {
    private static final int ID_LENGTH = 12;
    static final Pattern ID = Pattern.compile("[0-9a-f]{" + ID_LENGTH + "}");

    static RememberedFact of(String text, Instant now) {
        String normalized = Terms.folded(text).strip().replaceAll("\\s+", " ");
        return new RememberedFact(DigestUtils.sha256Hex(normalized).substring(0, ID_LENGTH), text.strip(), now);
    }

    String line() {
        return "- " + id + ", saved " + LocalDate.ofInstant(savedAt, ZoneOffset.UTC) + ": " + Texts.quoted(text);
    }
}
