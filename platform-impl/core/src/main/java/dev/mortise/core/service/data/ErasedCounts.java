package dev.mortise.core.service.data;

/**
 * How much of one person's was erased.
 *
 * @param cancelled how many of the runs had not ended
 * @param storage the values that modules kept about the person
 */
public record ErasedCounts(long runs, long cancelled, long sessions, long signals, long storage, long files) {}
