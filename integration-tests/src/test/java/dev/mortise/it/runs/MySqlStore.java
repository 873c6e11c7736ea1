package dev.mortise.it.runs;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.mortise.it.harness.Server;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** A database and a user of its own, on the MariaDB or MySQL server that an environment variable names. */
public final class MySqlStore implements DatabaseStore {
    private static final String PASSWORD = "secret";

    private final String admin;
    private final boolean mysql;
    private final String name = "runs_" + UUID.randomUUID().toString().substring(0, 8);
    private final String account = "'" + name + "'@'127.0.0.1'";
    private final String copy = name + "_copy";

    private MySqlStore(String variable) throws SQLException {
        String url = requireNonNull(
                System.getenv(variable),
                "Set " + variable + " to the JDBC URL of a user who may create databases and users");
        mysql = url.startsWith("jdbc:mysql:");
        admin = url.replace("jdbc:mysql:", "jdbc:mariadb:");
        administer("CREATE USER " + account + " IDENTIFIED BY '" + PASSWORD + "'");
        for (String database : List.of(name, copy)) {
            administer("CREATE DATABASE " + database);
            administer("GRANT ALL ON " + database + ".* TO " + account);
        }
    }

    public static MySqlStore onMariaDb() throws SQLException {
        return new MySqlStore("MORTISE_TEST_MARIADB");
    }

    static MySqlStore onMySql() throws SQLException {
        return new MySqlStore("MORTISE_TEST_MYSQL");
    }

    @Override
    public String url() {
        return urlOf(name) + (mysql ? "&sslMode=trust" : "");
    }

    /** Each with its maker's own driver. */
    @Override
    public Server useByJndi(Server server) {
        return DatabaseStore.withDataSource(
                server,
                mysql ? com.mysql.cj.jdbc.Driver.class : org.mariadb.jdbc.Driver.class,
                "properties",
                urlOf(name));
    }

    @Override
    public Server restoreBackupOf(Server running) throws Exception {
        var restored = new Server("restored");
        Path dump = restored.home().resolve("mortise.sql");
        String programs = mysql
                ? requireNonNull(System.getenv("MORTISE_TEST_MYSQL_BIN"), "Set MORTISE_TEST_MYSQL_BIN") + "/mysql"
                : "mariadb";
        String login = " --no-defaults --host=127.0.0.1 --port=" + server().getPort() + " --user=" + name
                + " --password=" + PASSWORD;
        String options = " --single-transaction --hex-blob --no-tablespaces --max-allowed-packet=1G"
                + (mysql ? " --set-gtid-purged=OFF" : "");
        Store.execute(
                words(programs + (mysql ? "dump" : "-dump") + login + options + " " + name, "--result-file=" + dump));
        Store.execute(words(
                programs + login + (mysql ? " --commands" : "") + " --max-allowed-packet=1G " + copy,
                "--execute=source " + dump));
        return restored.setting("mortise.store.url", url().replace("/" + name + "?", "/" + copy + "?"));
    }

    @Override
    public void takeAway() throws SQLException {
        administer("ALTER USER " + account + " ACCOUNT LOCK");
        try (Connection connection = DriverManager.getConnection(admin);
                Statement statement = connection.createStatement();
                ResultSet sessions = statement.executeQuery(
                        "SELECT id FROM information_schema.processlist WHERE user = '" + name + "'")) {
            while (sessions.next()) {
                String kill = "KILL " + sessions.getLong(1);
                var unused = catchThrowable(() -> administer(kill)); // it may have gone by itself
            }
        }
    }

    @Override
    public void bringBack() throws SQLException {
        administer("ALTER USER " + account + " ACCOUNT UNLOCK");
    }

    @Override
    public void close() throws SQLException {
        takeAway();
        administer("DROP DATABASE " + name);
        administer("DROP DATABASE " + copy);
        administer("DROP USER " + account);
    }

    private URI server() {
        return URI.create(admin.substring("jdbc:".length()));
    }

    private String urlOf(String database) {
        return "jdbc:" + (mysql ? "mysql" : "mariadb") + "://" + server().getAuthority() + "/" + database + "?user="
                + name + "&password=" + PASSWORD;
    }

    private static String[] words(String command, String last) {
        return Stream.concat(Stream.of(command.split(" ")), Stream.of(last)).toArray(String[]::new);
    }

    private void administer(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(admin);
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
