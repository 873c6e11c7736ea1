/** Selects the newest candidates that work together, publishes them, and unloads those that have drained. */
@NullMarked
package dev.mortise.modules.activation;

import org.jspecify.annotations.NullMarked;
