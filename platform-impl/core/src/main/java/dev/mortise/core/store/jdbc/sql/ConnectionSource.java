package dev.mortise.core.store.jdbc.sql;

import javax.sql.DataSource;

/**
 * The way to one database.
 *
 * @param pool for reads and migrations
 * @param direct for connections that are held for long
 * @param shared whether other servers write too
 * @param release closes what was opened for this, such as the pool
 */
public record ConnectionSource(Dialect dialect, DataSource pool, DataSource direct, boolean shared, Runnable release) {}
