package dev.mortise.core.machine.fact;

/** Which model was called, and how long all its tries took. The names of the components are stored. */
public record ModelTime(String model, long millis) {}
