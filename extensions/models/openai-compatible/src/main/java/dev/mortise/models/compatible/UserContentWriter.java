package dev.mortise.models.compatible;

import static dev.mortise.models.common.json.LenientJson.JSON;

import dev.mortise.api.Message;
import dev.mortise.api.Part;
import dev.mortise.models.common.message.Attachment;
import jakarta.json.JsonArrayBuilder;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonValue;

/** Writes what a user said: plain text, which every server takes, unless it comes with media. */
final class UserContentWriter {

    private UserContentWriter() {}

    static JsonValue of(Message message) {
        if (message.parts(Part.Media.class).isEmpty()) {
            return JSON.createValue(message.text());
        }
        JsonArrayBuilder parts = JSON.createArrayBuilder();
        for (Part part : message.parts()) {
            if (part instanceof Part.Text text) {
                parts.add(text(text.text()));
            } else if (part instanceof Part.Media media) {
                parts.add(media(media));
            }
        }
        return parts.build();
    }

    static JsonObjectBuilder text(String text) {
        return JSON.createObjectBuilder().add("type", "text").add("text", text);
    }

    private static JsonObjectBuilder media(Part.Media media) {
        var attachment = new Attachment(media);
        String type = attachment.type();
        String url = media.url();
        JsonObjectBuilder value = JSON.createObjectBuilder();
        if (type.startsWith("audio/") && attachment.base64().isPresent()) {
            String format =
                    type.replaceAll("^audio/(x-)?", "").replace("mpeg", "mp3").replace("wave", "wav");
            return part(
                    "input_audio", value.add("data", attachment.base64().get()).add("format", format));
        }
        if (type.matches("(image|audio|video)/.*")) {
            return part(type.substring(0, type.indexOf('/')) + "_url", value.add("url", url));
        }
        return part("file", value.add("filename", attachment.name()).add("file_data", url));
    }

    private static JsonObjectBuilder part(String type, JsonObjectBuilder value) {
        return JSON.createObjectBuilder().add("type", type).add(type, value);
    }
}
