package dev.mortise.core.store.jdbc.table;

import dev.mortise.core.store.jdbc.sql.Database;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * The rows of a table that each have a time at which something is due. A server claims rows by moving their time on, so work
 * that it leaves undone comes due again.
 *
 * @param condition which rows count, with a parameter for each of the values
 */
record DueRows(String table, String idColumn, String timeColumn, String condition, List<String> values) {
    /** It reads first, so that an idle server writes nothing. */
    List<String> claim(Database database, Instant now, Instant until, int most) {
        String due = " WHERE " + condition + " AND " + timeColumn + " <= ?";
        String select = "SELECT " + idColumn + " FROM " + table + due + " ORDER BY " + timeColumn + " LIMIT ?";
        if (!database.read(sql -> sql.exists(select, between(List.of(), now, 1).toArray()))) {
            return List.of();
        }
        return database.write(sql -> {
            List<String> ids = sql
                    .texts(
                            select + database.dialect().forUpdateSkipLocked(),
                            between(List.of(), now, most).toArray())
                    .stream()
                    .distinct()
                    .toList();
            sql.updateAll(
                    "UPDATE " + table + " SET " + timeColumn + " = ?" + due + " AND " + idColumn + " = ?",
                    ids.stream().map(id -> between(List.of(until), now, id)).toList());
            return ids;
        });
    }

    /** The condition's values, with others before and after them. */
    private List<Object> between(List<Object> before, Object... after) {
        List<Object> all = new ArrayList<>(before);
        all.addAll(values);
        all.addAll(List.of(after));
        return all;
    }
}
