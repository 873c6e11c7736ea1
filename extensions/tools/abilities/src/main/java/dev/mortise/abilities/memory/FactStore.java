package dev.mortise.abilities.memory;

import dev.mortise.abilities.common.Texts;
import dev.mortise.api.Storage;
import jakarta.json.JsonObject;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;

/** One user's facts, each a value of its own in their storage. */
record FactStore(Storage storage, String prefix) {
    /** Those that all agents share. */
    static FactStore shared(Storage storage) {
        return new FactStore(storage, "memory/");
    }

    static FactStore ofAgent(Storage storage, String agent) {
        return new FactStore(storage, "memory-of/" + agent + "/");
    }

    boolean has(String id) {
        return RememberedFact.ID.matcher(id).matches()
                && storage.get(prefix + id).isPresent();
    }

    void add(RememberedFact fact) {
        storage.put(
                prefix + fact.id(),
                Texts.JSON
                        .createObjectBuilder()
                        .add("text", fact.text())
                        .add("savedAt", fact.savedAt().toString())
                        .build());
    }

    void remove(String id) {
        storage.remove(prefix + id);
    }

    List<RememberedFact> newestFirst() {
        return storage.list(prefix).entrySet().stream()
                .map(entry -> read(entry.getKey(), entry.getValue().asJsonObject()))
                .sorted(Comparator.comparing(RememberedFact::savedAt).reversed())
                .toList();
    }

    private RememberedFact read(String key, JsonObject value) {
        return new RememberedFact(
                key.substring(prefix.length()), value.getString("text"), Instant.parse(value.getString("savedAt")));
    }
}
