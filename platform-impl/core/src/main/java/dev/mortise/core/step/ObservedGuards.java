package dev.mortise.core.step;
import java.util.Map;
import java.time.Duration;
import dev.mortise.core.policy.GuardEvents;

/** Tells the steps' observer what their guards do. */
record ObservedGuards(StepObserver observer) implements GuardEvents {
    @Override
    public void happened(String event, Map<String, String> attributes) {
        observer.happened(event, attributes);
    }

    @Override
    public void waited(String guard, String limit, Duration time) {
        observer.waited(guard, limit, time);
    }
}
