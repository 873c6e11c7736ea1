package dev.mortise.core.policy;

import dev.mortise.core.policy.queue.CallQueue;
import jakarta.json.Json;
import jakarta.json.JsonArrayBuilder;
import jakarta.json.JsonBuilderFactory;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** A guard's effective policy, its breakers, its queue and its latest calls. */
public record GuardStatus(
        GuardTarget target, GuardPolicy policy, Circuit circuit, CallQueue.Status queue, Recent recent) {
    private static final JsonBuilderFactory JSON = Json.createBuilderFactory(Map.of());

    /**
     * @param state {@code closed}, {@code open} or {@code half_open}
     * @param users for how many users that holds, or 0 if for all
     */
    public record Circuit(String state, int users) {}

    /** The latest calls and the latest failed tries, each oldest first. */
    public record Recent(List<Call> calls, List<Failed> failures) {}

    /** A call with all its tries. */
    public record Call(Duration took, int retries, boolean failed) {}

    public record Failed(Instant time, FailedTry failedTry) {}

    public String breakerState() {
        return circuit.state();
    }

    public JsonObject toJson() {
        GuardPolicy.Retry retry = policy.retry();
        GuardPolicy.Breaker breaker = policy.breaker();
        JsonObjectBuilder json = JSON.createObjectBuilder()
                .add("kind", target.kind().word())
                .add("name", target.name())
                .add("timeout", policy.timeout().toString())
                .add(
                        "retry",
                        JSON.createObjectBuilder()
                                .add("maxRetries", retry.maxRetries())
                                .add("delay", retry.delay().toString())
                                .add("maxDelay", retry.maxDelay().toString())
                                .add("maxDuration", retry.maxDuration().toString())
                                .add("jitter", retry.jitter().toString())
                                .add("keepTrying", retry.keepTrying().toString()))
                .add(
                        "circuitBreaker",
                        JSON.createObjectBuilder()
                                .add("enabled", breaker.enabled())
                                .add("state", circuit.state())
                                .add("users", circuit.users())
                                .add("requestVolumeThreshold", breaker.requestVolumeThreshold())
                                .add("failureRatio", breaker.failureRatio())
                                .add("delay", breaker.delay().toString())
                                .add("successThreshold", breaker.successThreshold()));
        policy.maxConcurrent()
                .ifPresent(
                        limit -> json.add("bulkhead", JSON.createObjectBuilder().add("maxConcurrent", limit)));
        policy.rateLimit()
                .ifPresent(rate -> json.add(
                        "rateLimit",
                        JSON.createObjectBuilder()
                                .add("limit", rate.limit())
                                .add("window", rate.window().toString())));
        return json.add("queue", queueJson()).add("recent", recentJson()).build();
    }

    private JsonObjectBuilder queueJson() {
        JsonObjectBuilder json = JSON.createObjectBuilder()
                .add("maxWait", policy.queue().maxWait().toString())
                .add("maxStall", policy.queue().maxStall().toString())
                .add("waiting", queue.waiting())
                .add("inFlight", queue.inFlight())
                .add("pausedFor", queue.pausedFor().toString());
        queue.pace()
                .ifPresent(pace ->
                        json.add("callsPerSecond", BigDecimal.valueOf(pace).round(new MathContext(3))));
        return json;
    }

    private JsonObjectBuilder recentJson() {
        JsonArrayBuilder calls = JSON.createArrayBuilder();
        recent.calls()
                .forEach(call -> calls.add(JSON.createObjectBuilder()
                        .add("millis", BigDecimal.valueOf(call.took().toNanos() / 1_000, 3))
                        .add("retries", call.retries())
                        .add("failed", call.failed())));
        JsonArrayBuilder failures = JSON.createArrayBuilder();
        recent.failures()
                .forEach(failed -> failures.add(JSON.createObjectBuilder()
                        .add("time", failed.time().toString())
                        .add("code", failed.failedTry().code())
                        .add("message", failed.failedTry().message())));
        return JSON.createObjectBuilder().add("calls", calls).add("failures", failures);
    }
}
