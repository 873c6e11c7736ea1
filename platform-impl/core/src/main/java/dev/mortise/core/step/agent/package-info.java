/** The steps that accept a run's input, and begin and end an agent's turn. */
@NullMarked
package dev.mortise.core.step.agent;

import org.jspecify.annotations.NullMarked;
