package dev.mortise.schedulers.dapr;

/**
 * The input of both activities. Histories record its components' names.
 *
 * @param step empty for a plan
 */
public record ActivityInput(String runId, String step) {}
