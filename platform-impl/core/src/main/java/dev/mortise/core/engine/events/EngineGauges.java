package dev.mortise.core.engine.events;

import java.util.Map;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/**
 * What the engine can be asked about itself at any time.
 *
 * @param backlog how many runs and steps wait for their turn
 * @param waits how many waits of each kind are open in the store
 * @param breakers the state of each guard's breaker, by what it guards
 * @param queues how many calls wait at each guard
 */
public record EngineGauges(
        IntSupplier backlog,
        Supplier<Map<String, Long>> waits,
        Supplier<Map<String, String>> breakers,
        Supplier<Map<String, Integer>> queues) {}
