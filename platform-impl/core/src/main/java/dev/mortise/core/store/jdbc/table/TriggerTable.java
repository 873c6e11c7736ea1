package dev.mortise.core.store.jdbc.table;

import dev.mortise.api.Failure;
import dev.mortise.api.State;
import dev.mortise.core.store.TriggerStore;
import dev.mortise.core.store.jdbc.sql.Database;
import dev.mortise.core.store.jdbc.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A row for each trigger that there has been. */
public record TriggerTable(Database database) implements TriggerStore {
    private static final String COLUMNS = "name, version, paused, rule, last_at, next_at";

    @Override
    public Map<String, State> all() {
        return database
                .read(sql -> sql.list("SELECT " + COLUMNS + " FROM mortise_triggers", TriggerTable::read))
                .stream()
                .collect(Collectors.toMap(State::name, state -> state));
    }

    @Override
    public Optional<State> find(String name) {
        return database.read(sql ->
                sql.first("SELECT " + COLUMNS + " FROM mortise_triggers WHERE name = ?", TriggerTable::read, name));
    }

    @Override
    public boolean hasUnendedRun(String name) {
        return database.read(sql ->
                sql.exists("SELECT 1 FROM mortise_runs WHERE trigger_name = ? AND ended_at IS NULL LIMIT 1", name));
    }

    @Override
    public void add(List<State> states) {
        database.change(sql -> {
            for (State state : states) {
                database.dialect()
                        .insertIfAbsent(
                                sql,
                                "INSERT INTO mortise_triggers (" + COLUMNS + ") VALUES " + Sql.placeholders(6),
                                state.name(),
                                state.version(),
                                state.paused() ? 1 : 0,
                                state.rule(),
                                state.last(),
                                state.next());
            }
        });
    }

    @Override
    public boolean replace(State state) {
        return database.write(sql -> replace(sql, state));
    }

    void require(Sql sql, State state) throws SQLException {
        if (!replace(sql, state)) {
            throw Failure.permanent(
                    Failure.CONFLICT, "The trigger '" + state.name() + "' has just fired or changed. Try again.");
        }
    }

    private static boolean replace(Sql sql, State state) throws SQLException {
        return sql.update(
                        "UPDATE mortise_triggers SET version = ?, paused = ?, rule = ?, last_at = ?, next_at = ? WHERE name = ? AND version = ?",
                        state.version(),
                        state.paused() ? 1 : 0,
                        state.rule(),
                        state.last(),
                        state.next(),
                        state.name(),
                        state.version() - 1)
                > 0;
    }

    private static State read(ResultSet row) throws SQLException {
        return new State(
                row.getString(1),
                row.getLong(2),
                row.getInt(3) == 1,
                row.getString(4),
                Sql.instant(row, 5),
                Sql.instant(row, 6));
    }
}
