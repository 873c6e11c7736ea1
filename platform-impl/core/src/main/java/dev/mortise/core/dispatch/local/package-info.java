/** Dispatch on one server, which runs every step itself. */
@NullMarked
package dev.mortise.core.dispatch.local;

import org.jspecify.annotations.NullMarked;
