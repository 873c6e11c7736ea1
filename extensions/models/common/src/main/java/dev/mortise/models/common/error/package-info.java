/** Reads a server's errors, words them without secrets, and decides whether another try may succeed. */
@NullMarked
package dev.mortise.models.common.error;

import org.jspecify.annotations.NullMarked;
