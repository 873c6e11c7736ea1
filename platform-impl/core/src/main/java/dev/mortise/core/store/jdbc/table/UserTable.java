package dev.mortise.core.store.jdbc.table;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.mortise.core.store.jdbc.sql.Database;
import dev.mortise.core.store.jdbc.sql.Sql;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.UUID;

/**
 * Gives each person who signs in an id that follows their issuer and subject. The first to sign in under a name gets that name
 * as their id, and so all that is stored under it. Anyone who has the name later gets a random one.
 */
public final class UserTable {
    /** The ids of the admin token and of beans. */
    private static final Set<String> RESERVED = Set.of("admin", "system");

    private final Database database;
    private final Cache<SignIn, String> known = Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumSize(100_000)
            .expireAfterWrite(Duration.ofMinutes(10))
            .build();

    public record SignIn(String issuer, String subject, String name) {}

    public record Person(String id, String subject) {}

    public UserTable(Database database) {
        this.database = database;
    }

    public String idOf(SignIn who) {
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

    /** Everybody who has signed in under a name. */
    public List<Person> named(String name) {
        return database.read(sql -> named(sql, name));
    }

    /** An insert does nothing if the person is known, or if another node has just given that id away. */
    private static String register(Sql sql, SignIn who) throws SQLException {
        String insert = "INSERT INTO mortise_users VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING";
        if (!RESERVED.contains(who.name()) && named(sql, who.name()).isEmpty()) {
            sql.update(insert, who.name(), who.issuer(), who.subject(), who.name());
        }
        sql.update(insert, "user-" + UUID.randomUUID(), who.issuer(), who.subject(), who.name());
        String id = sql.list(
                        "UPDATE mortise_users SET name = ? WHERE issuer = ? AND subject = ? RETURNING id",
                        row -> row.getString(1),
                        who.name(),
                        who.issuer(),
                        who.subject())
                .get(0);
        sql.update("INSERT INTO mortise_user_names VALUES (?, ?) ON CONFLICT DO NOTHING", who.name(), id);
        return id;
    }

    private static List<Person> named(Sql sql, String name) throws SQLException {
        return sql.list(
                "SELECT u.id, u.subject FROM mortise_user_names n JOIN mortise_users u ON u.id = n.user_id WHERE n.name = ? ORDER BY u.subject",
                row -> new Person(row.getString(1), row.getString(2)),
                name);
    }
}
