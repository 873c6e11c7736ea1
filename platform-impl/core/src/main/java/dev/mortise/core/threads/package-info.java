/** Threads and timers. It knows nothing of runs. */
@NullMarked
package dev.mortise.core.threads;

import org.jspecify.annotations.NullMarked;
