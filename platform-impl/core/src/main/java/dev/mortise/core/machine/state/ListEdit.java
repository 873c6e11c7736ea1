package dev.mortise.core.machine.state;

import dev.mortise.core.json.Jsons;
import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A change to a list, which can be made to a list that others have changed meanwhile. */
public record ListEdit(JsonArray before, JsonArray after) {
    public static ListEdit of(JsonValue stored) {
        JsonObject lists = stored.asJsonObject();
        return new ListEdit(lists.getJsonArray("before"), lists.getJsonArray("after"));
    }

    public JsonValue toJson() {
        return Jsons.object().add("before", before).add("after", after).build();
    }

    /** An item that took another's place takes it here too. Any other new one goes to the end. */
    JsonArray applyTo(List<JsonValue> current) {
        if (current.equals(before)) {
            return after;
        }
        Set<JsonValue> old = new HashSet<>(before);
        Set<JsonValue> removed = new HashSet<>(old);
        after.forEach(removed::remove);
        Set<JsonValue> present = new HashSet<>(current);
        List<JsonValue> merged = new ArrayList<>(current);
        for (int i = 0; i < after.size(); i++) {
            JsonValue item = after.get(i);
            if (!old.contains(item) && !present.contains(item)) {
                int replaced =
                        i < before.size() && removed.contains(before.get(i)) ? merged.indexOf(before.get(i)) : -1;
                merged.add(replaced < 0 ? merged.size() : replaced, item);
            }
        }
        return Jsons.array(merged.stream().filter(item -> !removed.contains(item)));
    }
}
