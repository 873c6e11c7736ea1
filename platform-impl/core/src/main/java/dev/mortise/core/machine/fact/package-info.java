/** The facts of a run's journal, and the values inside them. The names of their records and components are stored. */
@NullMarked
package dev.mortise.core.machine.fact;

import org.jspecify.annotations.NullMarked;
