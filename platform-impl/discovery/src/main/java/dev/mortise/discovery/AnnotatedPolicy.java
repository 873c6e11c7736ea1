package dev.mortise.discovery;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.microprofile.faulttolerance.Asynchronous;
import org.eclipse.microprofile.faulttolerance.Bulkhead;
import org.eclipse.microprofile.faulttolerance.CircuitBreaker;
import org.eclipse.microprofile.faulttolerance.Retry;
import org.eclipse.microprofile.faulttolerance.Timeout;

/** Reads MicroProfile's fault-tolerance annotations into the keys and values that configuration uses. */
final class AnnotatedPolicy {
    private final List<AnnotatedElement> elements;
    private final Consumer<String> problems;
    private final Map<String, String> values = new HashMap<>();

    private AnnotatedPolicy(List<AnnotatedElement> elements, Consumer<String> problems) {
        this.elements = elements;
        this.problems = problems;
    }

    /** @param elements where to look; of two annotations of one kind, the earlier element's counts */
    static Map<String, String> of(List<AnnotatedElement> elements, Consumer<String> problems) {
        var policy = new AnnotatedPolicy(elements, problems);
        policy.find(Retry.class).ifPresent(policy::retry);
        policy.find(Timeout.class).ifPresent(policy::timeout);
        policy.find(CircuitBreaker.class).ifPresent(policy::breaker);
        policy.find(Bulkhead.class)
                .ifPresent(bulkhead -> policy.count("bulkhead.max-concurrent", "@Bulkhead's value", bulkhead.value()));
        if (policy.find(Asynchronous.class).isPresent()) {
            problems.accept("remove @Asynchronous, since each call has a thread of its own and may block");
        }
        return Map.copyOf(policy.values);
    }

    private <A extends Annotation> Optional<A> find(Class<A> kind) {
        return elements.stream()
                .map(element -> element.getAnnotation(kind))
                .filter(Objects::nonNull)
                .findFirst();
    }

    private void retry(Retry retry) {
        int most = retry.maxRetries();
        if (most < -1) {
            problems.accept("@Retry's maxRetries must be at least -1, not " + most);
        }
        values.put("retry.max-retries", String.valueOf(most == -1 ? Integer.MAX_VALUE : most));
        Duration delay = duration("retry.delay", "@Retry's delay", retry.delay(), retry.delayUnit());
        duration("retry.jitter", "@Retry's jitter", retry.jitter(), retry.jitterDelayUnit());
        if (retry.maxDuration() != 0) {
            Duration limit =
                    duration("retry.max-duration", "@Retry's maxDuration", retry.maxDuration(), retry.durationUnit());
            if (retry.maxDuration() > 0 && limit.compareTo(delay) <= 0) {
                problems.accept("@Retry's maxDuration must be longer than its delay");
            }
        }
        classes("retry.retry-on", retry.retryOn(), List.of(Exception.class));
        classes("retry.abort-on", retry.abortOn(), List.of());
    }

    /** Zero means that the annotation sets none, which leaves the platform's default. */
    private void timeout(Timeout timeout) {
        if (timeout.value() != 0) {
            duration("timeout", "@Timeout's value", timeout.value(), timeout.unit());
        }
    }

    private void breaker(CircuitBreaker breaker) {
        values.put("circuit-breaker.enabled", "true");
        duration("circuit-breaker.delay", "@CircuitBreaker's delay", breaker.delay(), breaker.delayUnit());
        count(
                "circuit-breaker.request-volume-threshold",
                "@CircuitBreaker's requestVolumeThreshold",
                breaker.requestVolumeThreshold());
        count("circuit-breaker.success-threshold", "@CircuitBreaker's successThreshold", breaker.successThreshold());
        double ratio = breaker.failureRatio();
        if (!(ratio >= 0 && ratio <= 1)) {
            problems.accept("@CircuitBreaker's failureRatio must be from 0 to 1, not " + ratio);
        }
        values.put("circuit-breaker.failure-ratio", String.valueOf(ratio));
        classes("circuit-breaker.fail-on", breaker.failOn(), List.of(Throwable.class));
        classes("circuit-breaker.skip-on", breaker.skipOn(), List.of());
    }

    private void count(String key, String member, int value) {
        if (value < 1) {
            problems.accept(member + " must be at least 1, not " + value);
        }
        values.put(key, String.valueOf(value));
    }

    private Duration duration(String key, String member, long amount, ChronoUnit unit) {
        if (amount < 0) {
            problems.accept(member + " must be at least 0, not " + amount);
        }
        Duration duration = unit.getDuration().multipliedBy(amount);
        values.put(key, duration.toString());
        return duration;
    }

    private void classes(String key, Class<?>[] classes, List<Class<?>> byDefault) {
        if (!List.of(classes).equals(byDefault)) {
            values.put(key, Stream.of(classes).map(Class::getName).collect(Collectors.joining(",")));
        }
    }
}
