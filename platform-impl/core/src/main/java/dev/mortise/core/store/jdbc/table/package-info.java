/** A class for each of the store's ports, in SQL that every dialect takes. */
@NullMarked
package dev.mortise.core.store.jdbc.table;

import org.jspecify.annotations.NullMarked;
