package dev.mortise.core.store.jdbc;

import static dev.mortise.core.rig.Rig.eventually;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.postgresql.ds.PGSimpleDataSource;

/** Debian's PgBouncer on loopback, before a new database on the server that {@code MORTISE_TEST_POSTGRES} names. */
final class PgBouncer implements AutoCloseable {
    private final String admin = requireNonNull(
            System.getenv("MORTISE_TEST_POSTGRES"), "Set MORTISE_TEST_POSTGRES to a JDBC URL, as .ci/run does");
    private final String database = "pooled_" + UUID.randomUUID().toString().replace("-", "");
    private final Path folder;
    private final int port;
    private Process process;

    PgBouncer(Path folder) throws IOException, SQLException {
        this.folder = folder;
        try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        administer("CREATE DATABASE " + database);
    }

    /** Starts it with these lines of configuration, in place of the one that runs. */
    void start(String... settings) throws IOException {
        stop();
        var server = new PGSimpleDataSource();
        server.setUrl(admin);
        String password = server.getPassword() == null ? "" : " password=" + server.getPassword();
        Path file = Files.writeString(folder.resolve("pgbouncer.ini"), """
                [databases]
                store = host=%s port=%d dbname=%s user=%s%s
                [pgbouncer]
                listen_addr = 127.0.0.1
                listen_port = %d
                unix_socket_dir =
                auth_type = any
                ignore_startup_parameters = extra_float_digits
                %s
                """.formatted(
                        server.getServerNames()[0],
                        server.getPortNumbers()[0],
                        database,
                        server.getUser(),
                        password,
                        port,
                        String.join("\n", settings)));
        List<String> command = new ArrayList<>(List.of("/usr/sbin/pgbouncer", file.toString()));
        if (System.getProperty("user.name").equals("root")) {
            command.add(1, "--user=nobody"); // it refuses to run as root
        }
        Path log = folder.resolve("pgbouncer.log");
        process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        eventually(() -> Files.readString(log).contains("process up") || !process.isAlive());
        if (!process.isAlive()) {
            throw new IOException(Files.readString(log));
        }
    }

    String url() {
        return "jdbc:postgresql://127.0.0.1:" + port + "/store?user=any";
    }

    String directUrl() {
        return admin.replaceFirst("(//[^/]*/)[^?]*", "$1" + database);
    }

    @Override
    public void close() throws SQLException {
        stop();
        administer("DROP DATABASE " + database + " WITH (FORCE)");
    }

    private void stop() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }

    private void administer(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection(admin);
                Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }
}
