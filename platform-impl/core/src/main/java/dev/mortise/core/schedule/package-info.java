/** Threads and timers. It knows nothing of runs. */
@NullMarked
package dev.mortise.core.schedule;

import org.jspecify.annotations.NullMarked;
