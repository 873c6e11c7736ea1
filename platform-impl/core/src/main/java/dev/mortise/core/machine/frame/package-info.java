/** The tree of a run's work: networks, agents and tool calls, each of which says which of its steps are pending. */
@NullMarked
package dev.mortise.core.machine.frame;

import org.jspecify.annotations.NullMarked;
