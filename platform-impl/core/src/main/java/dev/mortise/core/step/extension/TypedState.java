package dev.mortise.core.step.extension;

import static java.util.Objects.requireNonNull;

import dev.mortise.api.Failure;
import dev.mortise.api.Key;
import dev.mortise.api.State;
import dev.mortise.core.catalog.types.Mapping;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.machine.state.ListEdit;
import dev.mortise.core.machine.state.StateValues;
import dev.mortise.core.machine.state.StateWrite;
import dev.mortise.core.step.RunAccess;
import dev.mortise.core.step.execution.PendingWrites;
import dev.mortise.core.step.execution.StepTokens;
import jakarta.json.JsonArray;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.Optional;

/** A step's state, with its pending writes, as one module sees it, through that module's own mapper. */
public record TypedState(PendingWrites pendingWrites, Mapping mapping, RunAccess runAccess, StepTokens tokens)
        implements State {
    @Override
    @SuppressWarnings("unchecked") // a key's T is its type, or a list of that
    public <T> Optional<T> get(Key<T> key) {
        return stored(key).map(json -> (T)
                (key.isList()
                        ? items(key, json).stream().map(item -> read(key, item)).toList()
                        : read(key, json)));
    }

    @Override
    public <T> void set(Key<T> key, T value) {
        write(StateWrite.Operation.SET, key, mapping.toJson(requireNonNull(value, "value")));
    }

    @Override
    public <T> void merge(Key<List<T>> key, List<T> items) {
        JsonArray before = stored(key).map(json -> items(key, json)).orElse(JsonValue.EMPTY_JSON_ARRAY);
        write(
                StateWrite.Operation.MERGE,
                key,
                new ListEdit(before, Jsons.array(items.stream().map(mapping::toJson))).toJson());
    }

    @Override
    public void remove(Key<?> key) {
        write(StateWrite.Operation.REMOVE, key, JsonValue.NULL);
    }

    @Override
    public <T> void append(Key<List<T>> key, T item) {
        stored(key).ifPresent(json -> items(key, json));
        write(StateWrite.Operation.APPEND, key, mapping.toJson(requireNonNull(item, "item")));
    }

    @Override
    public void add(Key<Long> counter, long amount) {
        stored(counter).ifPresent(json -> read(counter, json));
        write(StateWrite.Operation.ADD, counter, Jsons.PROVIDER.createValue(amount));
    }

    private Optional<JsonValue> stored(Key<?> key) {
        if (key.isInSession()
                && !key.isInternal()
                && !pendingWrites.values().inSession().contains(key.name())) {
            keepWhatCallersSet(key);
        }
        return pendingWrites
                .values()
                .get(StateValues.nameOf(key))
                .filter(json -> json.getValueType() != JsonValue.ValueType.NULL);
    }

    /** A caller sets a name and no key, so only now is it known that the value is to last for the session. */
    private void keepWhatCallersSet(Key<?> key) {
        pendingWrites
                .values()
                .get(key.name())
                .or(() -> Optional.ofNullable(runAccess.unusedCallerState().get(key.name())))
                .filter(json -> json.getValueType() != JsonValue.ValueType.NULL)
                .ifPresent(json -> write(StateWrite.Operation.KEEP, key, json));
    }

    private Object read(Key<?> key, JsonValue json) {
        try {
            return mapping.fromJson(json, key.type());
        } catch (IllegalArgumentException e) {
            throw misfit(key, key.type().getSimpleName()).causedBy(e);
        }
    }

    private static JsonArray items(Key<?> key, JsonValue json) {
        if (json instanceof JsonArray items) {
            return items;
        }
        throw misfit(key, "List");
    }

    private void write(StateWrite.Operation operation, Key<?> key, JsonValue value) {
        pendingWrites.write(
                new StateWrite(operation, StateValues.nameOf(key), tokens.hidden(value), key.isInSession()));
    }

    private static Failure misfit(Key<?> key, String type) {
        return Failure.permanent(
                Failure.INVALID, "The value of '" + key + "' in state does not fit its type, " + type + ".");
    }
}
