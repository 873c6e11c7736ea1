package dev.mortise.abilities.memory;

import dev.mortise.abilities.common.Texts;
import dev.mortise.api.Storage;
import jakarta.json.JsonObject;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;

/** One user's facts, each a value of its own in their storage. */
record FactStore(Storage storage) {
    private static final String PREFIX = "memory/";

    boolean has(String id) {
        return RememberedFact.ID.matcher(id).matches()
                && storage.get(PREFIX + id).isPresent();
    }

    void add(RememberedFact fact) {
        storage.put(
                PREFIX + fact.id(),
                Texts.JSON
                        .createObjectBuilder()
                        .add("text", fact.text())
                        .add("savedAt", fact.savedAt().toString())
                        .build());
    }

    void remove(String id) {
        storage.remove(PREFIX + id);
    }

    List<RememberedFact> newestFirst() {
        return storage.list(PREFIX).entrySet().stream()
                .map(entry -> read(entry.getKey(), entry.getValue().asJsonObject()))
                .sorted(Comparator.comparing(RememberedFact::savedAt).reversed())
                .toList();
    }

    private static RememberedFact read(String key, JsonObject value) {
        return new RememberedFact(
                key.substring(PREFIX.length()), value.getString("text"), Instant.parse(value.getString("savedAt")));
    }
}
