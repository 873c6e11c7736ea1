/** The store on a SQL database. {@link dev.mortise.core.store.jdbc.JdbcStore} puts it together from the packages below. */
@NullMarked
package dev.mortise.core.store.jdbc;

import org.jspecify.annotations.NullMarked;
