package dev.mortise.core.machine.fact;

import java.time.Instant;

/** A fact at its place in a run's journal, which counts from 1. */
public record JournalEntry(long seq, Instant time, Fact fact) {}
