package dev.mortise.core.step.execution;

import dev.mortise.api.ModelResponse;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.ModelTime;
import dev.mortise.core.step.AbortSignal;
import dev.mortise.core.step.StepAttempt;
import jakarta.json.JsonValue;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a step does only once: as earlier attempts left it, and as this one adds to it. */
public final class RecordedResults {
    private final StepAttempt attempt;
    private final Map<String, JsonValue> values;
    private final Map<String, ModelResponse> responses;

    RecordedResults(StepAttempt attempt) {
        this.attempt = attempt;
        values = new ConcurrentHashMap<>(attempt.progress().recorded().values());
        responses = new ConcurrentHashMap<>(attempt.progress().recorded().responses());
    }

    public JsonValue value(String name, AbortSignal abort, Supplier<JsonValue> work) {
        return once(
                values,
                name,
                abort,
                work,
                value -> new Fact.Remembered(attempt.step().id(), name, value));
    }

    public ModelResponse response(
            String name, AbortSignal abort, Supplier<ModelResponse> call, Supplier<@Nullable ModelTime> answered) {
        return once(
                responses,
                name,
                abort,
                call,
                response -> new Fact.Generated(attempt.step().id(), name, response, answered.get()));
    }

    private <T> T once(Map<String, T> known, String name, AbortSignal abort, Supplier<T> work, Function<T, Fact> fact) {
        T result = known.get(name);
        if (result == null) {
            abort.check();
            result = work.get();
            abort.check();
            attempt.journal().record(fact.apply(result));
            known.put(name, result);
        }
        return result;
    }
}
