package dev.mortise.models.common.message;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.api.Part;
import java.util.Base64;
import java.util.Locale;
import java.util.Optional;

/** An image or a file, as providers ask about it. */
public record Attachment(Part.Media media) {
    private static final String BASE64 = ";base64,";

    /** The media type in lower case, without parameters. */
    public String type() {
        return media.mediaType().replaceFirst("(?s);.*", "").strip().toLowerCase(Locale.ROOT);
    }

    public String name() {
        return media.name().isEmpty() ? "file" : media.name();
    }

    /** Its content, unless the provider is to fetch it. */
    public Optional<String> base64() {
        int start = media.url().startsWith("data:") ? media.url().indexOf(BASE64) : -1;
        return start < 0 ? Optional.empty() : Optional.of(media.url().substring(start + BASE64.length()));
    }

    /** Its content, unless the provider is to fetch it or it is not base64. */
    public Optional<byte[]> bytes() {
        try {
            return base64().map(Base64.getMimeDecoder()::decode);
        } catch (IllegalArgumentException e) {
            return Optional.empty();
        }
    }

    /** What a model that takes no such file is told in its place. */
    public String notice() {
        return notice("you cannot read " + type());
    }

    /** What a model is told in its place. */
    public String notice(String reason) {
        return "\n[The attachment '" + name() + "' is left out, because " + reason + ".]";
    }

    /** What a model is told in its place if the provider has to decode it, and cannot. */
    public Optional<String> damage() {
        return media.url().startsWith("data:") && bytes().isEmpty()
                ? Optional.of(notice("its content is not base64"))
                : Optional.empty();
    }

    /** A text file as text, which every model reads. Any other is returned as it is. */
    Part readable() {
        if (!type().matches("text/.*|application/(.*\\+)?(json|xml|yaml)")) {
            return media;
        }
        return bytes().map(bytes -> "\n[The attachment '" + name() + "':]\n" + new String(bytes, UTF_8))
                .or(this::damage)
                .<Part>map(Part::text)
                .orElse(media);
    }
}
