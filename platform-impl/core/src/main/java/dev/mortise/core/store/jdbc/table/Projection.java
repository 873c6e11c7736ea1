package dev.mortise.core.store.jdbc.table;

import dev.mortise.core.store.Commit;
import dev.mortise.core.store.jdbc.sql.Sql;

/** A table that is derived from the journal, and is written in each commit's own transaction. */
public interface Projection {
    /** What the commit changes in it. All encoding is done now, so that the one writing thread has only SQL to do. */
    Sql.Change project(Commit commit);
}
