package dev.mortise.core.step.extension;

import dev.mortise.core.catalog.AgentDefinition;
import dev.mortise.core.catalog.Origin;

/**
 * The extension that a context is handed to.
 *
 * @param listedBy the agent or network whose settings it reads
 * @param name tells it from all others in the step, through upgrades of its module
 * @param hooked whether global hooks apply to the model calls that it makes
 */
public record CalledExtension(Origin origin, AgentDefinition listedBy, String name, boolean hooked) {}
