package dev.mortise.http.input;

import dev.mortise.api.Part;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads an image or a file, which each protocol gives under names of its own. */
public final class MediaParts {
    private static final Pattern DATA_URL = Pattern.compile("data:([\\w.+-]+/[\\w.+-]+)[;,]");

    private MediaParts() {}

    /** A part with a media type, and either a URL or base64 data. */
    public static Part.Media read(JsonFields part, String typeField, String urlField, String dataField) {
        if (part.has(urlField) == part.has(dataField)) {
            throw part.invalid(urlField, "or '" + dataField + "' must be given, and only one of them");
        }
        return part.has(urlField)
                ? at(part, urlField, type(part, typeField))
                : inline(part, dataField, type(part, typeField));
    }

    public static String type(JsonFields part, String field) {
        String type = part.text(field).replaceFirst("\\s*;.*", "");
        if (!type.matches("[\\w.+-]+/[\\w.+-]+")) {
            throw part.invalid(field, "must be a media type such as image/png");
        }
        return type;
    }

    /** @param type holds unless the URL names its own */
    public static Part.Media at(JsonFields part, String field, String type) {
        String url = part.text(field);
        if (!url.matches("(?is)(https?://|data:).+")) {
            throw part.invalid(field, "must begin with https://, http:// or data:");
        }
        Matcher own = DATA_URL.matcher(url);
        return Part.media(own.lookingAt() ? own.group(1) : type, url);
    }

    public static Part.Media inline(JsonFields part, String field, String type) {
        try {
            return Part.media(type, Base64.getDecoder().decode(part.text(field).replaceAll("\\s", "")));
        } catch (IllegalArgumentException e) {
            throw part.invalid(field, "must be base64");
        }
    }
}
