/** Short messages between the nodes of a cluster, through the database that they share. */
@NullMarked
package dev.mortise.core.store.jdbc.feed;

import org.jspecify.annotations.NullMarked;
