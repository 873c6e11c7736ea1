package dev.mortise.core.rig;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;

/** The kinds of database. The tests reach each server by an environment variable, which .ci/run sets. */
public enum TestDatabase {
    SQLITE(""),
    POSTGRES("services"),
    MARIADB("services"),
    MYSQL("long");

    private final String profile;

    TestDatabase(String profile) {
        this.profile = profile;
    }

    /** Those that the active Maven profiles ask for. */
    public static List<TestDatabase> wanted() {
        return Stream.of(values())
                .filter(database -> isWanted(database.profile))
                .toList();
    }

    static boolean isWanted(String profile) {
        return !List.of(System.getProperty("mortise.test.excluded", "services,long")
                        .split(","))
                .contains(profile);
    }

    /** The URL of a new, empty schema or database. */
    public String newUrl() {
        String variable = "MORTISE_TEST_" + name();
        String url = System.getenv(variable);
        Assertions.assertNotNull(url, "Set " + variable + " to a JDBC URL, as .ci/run does");
        String name = "test_" + UUID.randomUUID().toString().replace("-", "");
        // The default of many a real database, which the tables must not take on.
        String create =
                this == POSTGRES ? "CREATE SCHEMA " + name : "CREATE DATABASE " + name + " CHARACTER SET latin1";
        try (Connection connection = DriverManager.getConnection(url.replace("jdbc:mysql:", "jdbc:mariadb:"));
                Statement statement = connection.createStatement()) {
            statement.execute(create);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return this == POSTGRES ? url + "&currentSchema=" + name : url.replaceFirst("/\\w*\\?", "/" + name + "?");
    }
}
