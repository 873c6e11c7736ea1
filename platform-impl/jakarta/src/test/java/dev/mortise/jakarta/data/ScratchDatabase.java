package dev.mortise.jakarta.data;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.UUID;

/** A new database on the server that an environment variable names. */
final class ScratchDatabase implements AutoCloseable {
    private final String admin;
    private final String name = "scratch_" + UUID.randomUUID().toString().substring(0, 8);

    ScratchDatabase(String variable) throws SQLException {
        admin = requireNonNull(
                System.getenv(variable), "Set " + variable + " to the JDBC URL of a user who may create databases");
        administer("CREATE DATABASE " + name);
    }

    String url() {
        return admin.replaceFirst("(//[^/]*/)[^?]*", "$1" + name);
    }

    @Override
    public void close() throws SQLException {
        administer("DROP DATABASE " + name + (admin.startsWith("jdbc:postgresql:") ? " WITH (FORCE)" : ""));
    }

    private void administer(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(admin.replace("jdbc:mysql:", "jdbc:mariadb:"))) {
            connection.createStatement().execute(sql);
        }
    }
}
