/** The way into extension code: hooks in their order, guarded calls, and the context that such code is handed. */
@NullMarked
package dev.mortise.core.step.extension;

import org.jspecify.annotations.NullMarked;
