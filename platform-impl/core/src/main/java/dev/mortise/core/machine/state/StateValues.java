package dev.mortise.core.machine.state;

import static java.util.Objects.requireNonNullElse;

import dev.mortise.api.Key;
import dev.mortise.core.json.Jsons;
import jakarta.json.JsonArray;
import jakarta.json.JsonNumber;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonValue;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A run's state: JSON by name.
 *
 * @param inSession the names that outlive the run
 * @param given the names that the caller set, and that no step has written since
 */
public record StateValues(Map<String, JsonValue> entries, Set<String> inSession, Set<String> given) {
    /** No caller can write it, since the name of a key cannot hold it. */
    private static final String INTERNAL = "~";

    private static final String SUMMARY = nameOf(Key.summary("", String.class));

    public static StateValues of(JsonObject given) {
        return new StateValues(
                Collections.unmodifiableMap(new LinkedHashMap<>(given)), Set.of(), Set.copyOf(given.keySet()));
    }

    public static String nameOf(Key<?> key) {
        return key.isInternal() ? INTERNAL + key.name() : key.name();
    }

    static boolean isInternal(String name) {
        return name.startsWith(INTERNAL);
    }

    public static boolean isSummary(String name) {
        return name.startsWith(SUMMARY);
    }

    public Optional<JsonValue> get(String name) {
        return Optional.ofNullable(entries.get(name));
    }

    /** The value under a name that a template gives. An internal key wins, so that no caller can mask it. */
    public Optional<JsonValue> named(String name) {
        return get(INTERNAL + name).or(() -> get(name));
    }

    public StateValues after(List<StateWrite> writes) {
        if (writes.isEmpty()) {
            return this;
        }
        Map<String, JsonValue> changed = new LinkedHashMap<>(entries);
        Set<String> lasting = new HashSet<>(inSession);
        Set<String> unwritten = new HashSet<>(given);
        for (StateWrite write : writes) {
            if (write.operation() != StateWrite.Operation.KEEP || !lasting.contains(write.key())) {
                changed.compute(write.key(), (key, before) -> applied(write, before));
            }
            unwritten.remove(write.key());
            if (write.inSession()) {
                lasting.add(write.key());
            }
        }
        return new StateValues(Collections.unmodifiableMap(changed), Set.copyOf(lasting), Set.copyOf(unwritten));
    }

    /** What callers may see. */
    public JsonObject visible() {
        JsonObjectBuilder visible = Jsons.object();
        entries.forEach((name, value) -> {
            if (!isInternal(name)) {
                visible.add(name, value);
            }
        });
        return visible.build();
    }

    /** What the session's next run starts with. */
    public Map<String, JsonValue> lasting() {
        Map<String, JsonValue> lasting = new LinkedHashMap<>(entries);
        lasting.keySet().retainAll(inSession);
        return lasting;
    }

    /**
     * What the caller set and no step has used. Only code knows which keys last for the session, so these are put by for a
     * later run whose code asks for one. A name that was removed from the session is null here, which hides earlier values.
     */
    public Map<String, JsonValue> unclaimed() {
        Map<String, JsonValue> unclaimed = new LinkedHashMap<>(entries);
        unclaimed.keySet().removeIf(name -> !given.contains(name) || inSession.contains(name));
        inSession.stream()
                .filter(name -> !entries.containsKey(name) && !isInternal(name))
                .forEach(name -> unclaimed.put(name, JsonValue.NULL));
        return unclaimed;
    }

    /** These values on top of a session's. */
    public StateValues over(Map<String, JsonValue> session) {
        Map<String, JsonValue> all = new LinkedHashMap<>(session);
        all.putAll(entries);
        return new StateValues(Collections.unmodifiableMap(all), Set.copyOf(session.keySet()), given);
    }

    /** Folding must never fail, so a value of the wrong kind, which a parallel call may have set, counts as none. */
    private static @Nullable JsonValue applied(StateWrite write, @Nullable JsonValue before) {
        return switch (write.operation()) {
            case SET -> write.value();
            case REMOVE -> null;
            case KEEP -> requireNonNullElse(before, write.value());
            case MERGE -> ListEdit.of(write.value()).applyTo(before instanceof JsonArray items ? items : List.of());
            case APPEND ->
                Jsons.array(Stream.concat(
                        before instanceof JsonArray items ? items.stream() : Stream.empty(), Stream.of(write.value())));
            case ADD -> Jsons.PROVIDER.createValue(amount(before).add(amount(write.value())));
        };
    }

    private static BigDecimal amount(@Nullable JsonValue value) {
        return value instanceof JsonNumber number ? number.bigDecimalValue() : BigDecimal.ZERO;
    }
}
