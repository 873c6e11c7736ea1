package dev.mortise.it.runs;

import java.sql.SQLException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The server reaches it by JNDI and Connector/J. Its rival and its restored copy go by URL. */
@Tag("long")
class MySqlCrashIT extends Crash {
    private MySqlStore store;

    @Override
    Store newStore() throws SQLException {
        store = MySqlStore.onMySql();
        return store;
    }

    @Override
    Site newSite() throws SQLException {
        return new Site(newStore(), server -> store.useByJndi(server));
    }

    @Test
    void aDatabaseThatGoesAwayRefusesNewRunsAndLosesNothing() throws Throwable {
        outlast(store::takeAway, store::bringBack);
    }
}
