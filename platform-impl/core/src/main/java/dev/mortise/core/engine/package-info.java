/** Moves runs on: it loads a run, adds facts, claims the steps that become pending, appends the commit, and publishes it. It is the same on one server and in a cluster. Begin with {@link dev.mortise.core.engine.RunCoordinator}. */
@NullMarked
package dev.mortise.core.engine;

import org.jspecify.annotations.NullMarked;
