/**
 * A small class for each kind of step, and the only caller of extension code during a run.
 *
 * <p>A step takes an {@link dev.mortise.core.step.StepAttempt} and gives back facts. It imports the machine, the catalog and
 * the policies, and knows nothing of stores or threads' lives.
 */
@NullMarked
package dev.mortise.core.step;

import org.jspecify.annotations.NullMarked;
