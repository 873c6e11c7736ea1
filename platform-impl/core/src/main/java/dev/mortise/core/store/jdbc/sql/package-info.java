/** Connections, transactions, errors and migrations. It knows no particular database, and no table but the one that it probes. */
@NullMarked
package dev.mortise.core.store.jdbc.sql;

import org.jspecify.annotations.NullMarked;
