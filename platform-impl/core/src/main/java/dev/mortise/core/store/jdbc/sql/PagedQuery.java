package dev.mortise.core.store.jdbc.sql;

import dev.mortise.api.Failure;
import dev.mortise.core.service.data.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A query that is paged by a column of increasing numbers, so that a late page costs no more than the first. */
public final class PagedQuery {
    private final String columns;
    private final String table;
    private final String order;
    private final List<String> conditions = new ArrayList<>(List.of("1 = 1"));
    private final List<Object> values = new ArrayList<>();

    public PagedQuery(String columns, String table, String order) {
        this.columns = columns;
        this.table = table;
        this.order = order;
    }

    /** Adds the condition, unless its value is absent. */
    public PagedQuery where(String condition, @Nullable Object value) {
        return value == null ? this : whereAll(condition, List.of(value));
    }

    public PagedQuery whereIn(String column, List<String> any) {
        return whereAll(any.isEmpty() ? "1 = 0" : column + " IN " + Sql.placeholders(any.size()), any);
    }

    public PagedQuery whereAll(String condition, List<?> bound) {
        conditions.add(condition);
        values.addAll(bound);
        return this;
    }

    public <T> Page<T> newestFirst(Database database, Page.Request page, Sql.Row<T> row) {
        return where(order + " < ?", position(page)).fetch(database, " DESC", page.limit(), row);
    }

    public <T> Page<T> oldestFirst(Database database, Page.Request page, Sql.Row<T> row) {
        return where(order + " > ?", position(page)).fetch(database, " ASC", page.limit(), row);
    }

    public long count(Database database) {
        return database.read(sql -> sql.number("SELECT count(*)" + from(), values.toArray()));
    }

    private String from() {
        return " FROM " + table + " WHERE " + String.join(" AND ", conditions);
    }

    private <T> Page<T> fetch(Database database, String direction, int limit, Sql.Row<T> reader) {
        String query = "SELECT " + columns + ", " + order + from() + " ORDER BY " + order + direction + " LIMIT ?";
        values.add(limit + 1L);
        var rows = database.read(
                sql -> sql.list(query, row -> Map.entry(row.getLong(order), reader.read(row)), values.toArray()));
        return new Page<>(
                rows.stream().limit(limit).map(Map.Entry::getValue).toList(),
                rows.size() > limit ? Optional.of(rows.get(limit - 1).getKey().toString()) : Optional.empty());
    }

    private static @Nullable Long position(Page.Request page) {
        try {
            return page.cursor() == null ? null : Long.valueOf(page.cursor());
        } catch (NumberFormatException e) {
            throw Failure.permanent(
                    Failure.INVALID, "'" + page.cursor() + "' is not a cursor. Pass the 'next' of the page before.");
        }
    }
}
