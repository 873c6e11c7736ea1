package dev.mortise.core.store.jdbc.table;

import dev.mortise.core.store.ServerState;
import dev.mortise.core.store.jdbc.sql.Database;

/** The one row about the server itself. */
public record ServerTable(Database database) implements ServerState {
    @Override
    public boolean markStarted() {
        return markInUse(true);
    }

    @Override
    public void markStopped() {
        markInUse(false);
    }

    @Override
    public String scheduler() {
        return database.read(sql -> sql.texts("SELECT scheduler FROM mortise_server"))
                .get(0);
    }

    @Override
    public void setScheduler(String name) {
        database.change(sql -> sql.update("UPDATE mortise_server SET scheduler = ?", name));
    }

    private boolean markInUse(boolean inUse) {
        return !database.isShared()
                && database.write(sql -> {
                    boolean was = sql.number("SELECT in_use FROM mortise_server") == 1;
                    sql.update("DELETE FROM mortise_notices"); // the last node of a cluster may have left words there
                    sql.update("UPDATE mortise_server SET in_use = ?", inUse ? 1 : 0);
                    return was;
                });
    }
}
