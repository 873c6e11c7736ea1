package dev.mortise.core.store.jdbc.sql;

import dev.mortise.api.Failure;
import dev.mortise.core.service.data.Page;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A query that is paged by a column of increasing numbers, so that a late page costs no more than the first. */
public final class PagedQuery {
    /** A page ends early once it holds this much, though never before its first row. */
    private static final long PAGE_BYTES = 8 << 20;

    /** How many rows a page tests against conditions that no index serves. */
    private static final int ROWS_PER_SEARCH = 25_000;

    private final String columns;
    private final String table;
    private final String order;
    private final List<String> conditions = new ArrayList<>(List.of("1 = 1"));
    private final List<Object> values = new ArrayList<>();
    private final List<String> searches = new ArrayList<>(0);
    private final List<Object> searchValues = new ArrayList<>(0);
    private @Nullable String size;

    public PagedQuery(String columns, String table, String order) {
        this.columns = columns;
        this.table = table;
        this.order = order;
    }

    /** @param bytes an expression for how large a row is */
    public PagedQuery sizedBy(String bytes) {
        size = bytes;
        return this;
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

    /** Adds a condition that no index serves. A page then ends after a stretch of rows, however few of them fit. */
    public PagedQuery search(String condition, List<?> bound) {
        searches.add(condition);
        searchValues.addAll(bound);
        return this;
    }

    public <T> Page<T> newestFirst(Database database, Page.Request page, Sql.Row<T> row) {
        where(order + " < ?", position(page));
        Optional<Long> lastSearched = searches.isEmpty()
                ? Optional.empty()
                : select(
                                database,
                                "SELECT " + order + from() + " ORDER BY " + order + " DESC LIMIT 1 OFFSET ?",
                                ROWS_PER_SEARCH,
                                found -> found.getLong(1))
                        .stream()
                        .findFirst();
        Page<T> found = where(order + " >= ?", lastSearched.orElse(null))
                .searching()
                .fetch(database, " DESC", page.limit(), row);
        return new Page<>(found.items(), found.next().or(() -> lastSearched.map(String::valueOf)));
    }

    public <T> Page<T> oldestFirst(Database database, Page.Request page, Sql.Row<T> row) {
        return where(order + " > ?", position(page)).fetch(database, " ASC", page.limit(), row);
    }

    public long count(Database database) {
        String query = "SELECT count(*)" + searching().from();
        return database.read(sql -> sql.number(query, values.toArray()));
    }

    private PagedQuery searching() {
        return searches.isEmpty() ? this : whereAll(String.join(" AND ", searches), searchValues);
    }

    private String from() {
        return " FROM " + table + " WHERE " + String.join(" AND ", conditions);
    }

    private <T> Page<T> fetch(Database database, String direction, int limit, Sql.Row<T> reader) {
        String rest = from() + " ORDER BY " + order + direction + " LIMIT ?";
        List<Long> sizes =
                size == null ? List.of() : select(database, "SELECT " + size + rest, limit + 1L, row -> row.getLong(1));
        int most = Math.min(limit, Sql.rowsWithin(PAGE_BYTES, sizes));
        // Without sizes, one more row is read, to tell whether there is another page.
        var rows = select(
                database,
                "SELECT " + columns + ", " + order + rest,
                sizes.size() > most ? most : most + 1L,
                row -> Map.entry(row.getLong(order), reader.read(row)));
        List<Map.Entry<Long, T>> page = rows.subList(0, Math.min(most, rows.size()));
        boolean more = !page.isEmpty() && Math.max(sizes.size(), rows.size()) > most;
        return new Page<>(
                page.stream().map(Map.Entry::getValue).toList(),
                more ? Optional.of(page.get(page.size() - 1).getKey().toString()) : Optional.empty());
    }

    private <T> List<T> select(Database database, String query, long limit, Sql.Row<T> reader) {
        return database.read(sql -> sql.list(
                query, reader, Stream.concat(values.stream(), Stream.of(limit)).toArray()));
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
