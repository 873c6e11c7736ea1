/** The values that a run's code keeps by key, and the writes that change them. */
@NullMarked
package dev.mortise.core.machine.state;

import org.jspecify.annotations.NullMarked;
