package dev.mortise.core.store.jdbc.sql;

import dev.mortise.api.Failure;
import dev.mortise.core.service.data.Page;
import dev.mortise.core.store.jdbc.table.Projection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A paged query over a table's ordinals, so that a late page costs no more than the first. */
public final class PagedQuery {
    private final String columns;
    private final String table;
    private final List<String> conditions = new ArrayList<>(List.of("1 = 1"));
    private final List<Object> values = new ArrayList<>();

    public PagedQuery(String columns, String table) {
        this.columns = columns;
        this.table = table;
    }

    /** A condition that a column of {@link Projection#joined} names holds the bound one. Unlike LIKE, it minds case. */
    public static String holds(String column) {
        return "replace(" + column + ", ?, '') <> " + column;
    }

    /** Adds the condition, unless its value is absent. */
    public PagedQuery where(String condition, @Nullable Object value) {
        return value == null ? this : whereAll(condition, List.of(value));
    }

    public PagedQuery whereIn(String column, List<String> any) {
        return whereAll(any.isEmpty() ? "1 = 0" : column + " IN (?" + ", ?".repeat(any.size() - 1) + ")", any);
    }

    public PagedQuery whereAll(String condition, List<?> bound) {
        conditions.add(condition);
        values.addAll(bound);
        return this;
    }

    public <T> Page<T> newestFirst(Database database, Page.Request page, Sql.Row<T> row) {
        return where("ordinal < ?", position(page)).fetch(database, "DESC", page.limit(), row);
    }

    public <T> Page<T> oldestFirst(Database database, Page.Request page, Sql.Row<T> row) {
        return where("ordinal > ?", position(page)).fetch(database, "ASC", page.limit(), row);
    }

    public long count(Database database) {
        return database.read(sql -> sql.first("SELECT count(*)" + from(), row -> row.getLong(1), values.toArray()))
                .orElseThrow();
    }

    private String from() {
        return " FROM " + table + " WHERE " + String.join(" AND ", conditions);
    }

    private <T> Page<T> fetch(Database database, String direction, int limit, Sql.Row<T> reader) {
        String query = "SELECT " + columns + ", ordinal" + from() + " ORDER BY ordinal " + direction + " LIMIT ?";
        values.add(limit + 1L);
        var rows = database.read(
                sql -> sql.list(query, row -> Map.entry(row.getLong("ordinal"), reader.read(row)), values.toArray()));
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
