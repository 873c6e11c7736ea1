/** Immutable values that say which archives could be active, and how each fared in the last selection. */
@NullMarked
package dev.mortise.modules.candidate;

import org.jspecify.annotations.NullMarked;
