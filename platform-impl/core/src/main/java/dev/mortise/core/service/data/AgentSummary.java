package dev.mortise.core.service.data;

/**
 * An agent or a network, as anyone who may run it may know it.
 *
 * @param description never blank
 * @param version that of its module
 * @param canStreamAnswer whether what its model says is its answer, so that it can be shown before the run has ended
 */
public record AgentSummary(String name, String description, String module, String version, boolean canStreamAnswer) {}
