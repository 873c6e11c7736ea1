package dev.mortise.core.machine;

import dev.mortise.core.machine.fact.RunHeader;

/**
 * Where in a run some extension code is called, and whose code it is. Observers are told this.
 *
 * @param frame the id of the agent's frame
 */
public record CallSite(RunHeader run, String frame, String step, int attempt, String module, String version) {}
