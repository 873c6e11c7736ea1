/** The SQL, the locks and the errors that differ between SQLite, PostgreSQL, and MariaDB or MySQL. */
@NullMarked
package dev.mortise.core.store.jdbc.dialect;

import org.jspecify.annotations.NullMarked;
