/** Erases runs and sessions from every table that {@link dev.mortise.core.store.jdbc.erasure.Table} lists. */
@NullMarked
package dev.mortise.core.store.jdbc.erasure;

import org.jspecify.annotations.NullMarked;
