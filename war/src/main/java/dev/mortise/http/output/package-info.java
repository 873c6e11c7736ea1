/** Writes JSON responses, and the headers that all responses under {@code /api} have. */
@NullMarked
package dev.mortise.http.output;

import org.jspecify.annotations.NullMarked;
