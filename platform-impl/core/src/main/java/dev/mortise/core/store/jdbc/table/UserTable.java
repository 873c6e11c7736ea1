package dev.mortise.core.store.jdbc.table;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.mortise.core.store.UserStore;
import dev.mortise.core.store.jdbc.sql.Database;
import dev.mortise.core.store.jdbc.sql.Dialect;
import dev.mortise.core.store.jdbc.sql.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/** A row for each person who has signed in, and one for each name that they have had. */
public final class UserTable implements UserStore {
    /** The ids of the admin token and of beans. */
    private static final Set<String> RESERVED = Set.of("admin", "system");

    private final Database database;
    private final Cache<Identity, String> known = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(100_000)
            .expireAfterWrite(Duration.ofMinutes(10))
            .build();

    public UserTable(Database database) {
        this.database = database;
    }

    @Override
    public String idOf(Identity who) {
        String id = known.getIfPresent(who);
        if (id == null) {
            id = database.read(sql -> sql.first(
                            "SELECT id FROM mortise_users WHERE issuer = ? AND subject = ? AND name = ?",
                            row -> row.getString(1),
                            who.issuer(),
                            who.subject(),
                            who.name()))
                    .orElseGet(() -> database.write(sql -> register(sql, who)));
            known.put(who, id);
        }
        return id;
    }

    @Override
    public List<Person> named(String name) {
        return database.read(sql -> named(sql, name));
    }

    /** An insert does nothing if the person is known, or if another node has just given that id away. */
    private String register(Sql sql, Identity who) throws SQLException {
        Dialect dialect = database.dialect();
        String insert = "INSERT INTO mortise_users VALUES (?, ?, ?, ?)";
        if (!RESERVED.contains(who.name()) && named(sql, who.name()).isEmpty()) {
            dialect.insertIfAbsent(sql, insert, who.name(), who.issuer(), who.subject(), who.name());
        }
        dialect.insertIfAbsent(sql, insert, "user-" + UUID.randomUUID(), who.issuer(), who.subject(), who.name());
        String id = sql.texts(
                        "SELECT id FROM mortise_users WHERE issuer = ? AND subject = ?", who.issuer(), who.subject())
                .get(0);
        sql.update("UPDATE mortise_users SET name = ? WHERE id = ?", who.name(), id);
        dialect.insertIfAbsent(sql, "INSERT INTO mortise_user_names VALUES (?, ?)", who.name(), id);
        return id;
    }

    private static List<Person> named(Sql sql, String name) throws SQLException {
        return sql.list(
                "SELECT u.id, u.subject FROM mortise_user_names n JOIN mortise_users u ON u.id = n.user_id WHERE n.name = ? ORDER BY u.subject",
                row -> new Person(row.getString(1), row.getString(2)),
                name);
    }
}
