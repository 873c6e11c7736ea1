package dev.mortise.cli.terminal;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;

/** Reads the fields of the server's answers as text. */
public final class ResponseFields {
    private ResponseFields() {}

    /** A string without its quotes, other values as JSON, and nothing for null. */
    public static String text(JsonObject object, String field) {
        JsonElement value = object.get(field);
        return value == null || value.isJsonNull()
                ? ""
                : value.isJsonPrimitive() ? value.getAsString() : value.toString();
    }
}
