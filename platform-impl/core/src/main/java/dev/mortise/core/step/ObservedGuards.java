package dev.mortise.core.step;

import dev.mortise.core.policy.GuardEvents;
import java.time.Duration;
import java.util.Map;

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
