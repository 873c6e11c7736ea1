/** Tells a run's facts as steps, each with its state and its time. Like events, they leave out all that has not been reviewed. */
@NullMarked
package dev.mortise.core.engine.timeline;

import org.jspecify.annotations.NullMarked;
