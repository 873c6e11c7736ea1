package dev.mortise.cdi;

import dev.mortise.api.Settings;
import dev.mortise.cdi.config.Home;
import dev.mortise.core.store.Store;
import dev.mortise.core.store.jdbc.JdbcStore;
import dev.mortise.core.store.jdbc.dialect.ConnectionSources;
import dev.mortise.jakarta.data.SuspendingConnections;
import dev.mortise.jakarta.server.Transactions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import javax.naming.InitialContext;
import javax.naming.NamingException;
import javax.sql.DataSource;

/** Opens the store that {@code mortise.store.url} names. A URL may hold a password, so no message repeats one. */
final class Stores {
    private static final String KEY = "mortise.store.url";
    private static final String NATIVE_FOLDER = "org.sqlite.tmpdir";
    private static final String CHOICES =
            "a jdbc:postgresql:, jdbc:mariadb: or jdbc:mysql: URL or the JNDI name of a data source, or be left out for SQLite in the home";

    private Stores() {}

    static Store open(Settings settings, Home home, Transactions transactions) {
        boolean shared = ModuleCluster.schedulerIn(settings).isPresent();
        if (shared && settings.get(KEY).isEmpty()) {
            throw new IllegalArgumentException(
                    "mortise.scheduler is not embedded, so " + KEY
                            + " must name a PostgreSQL, MariaDB or MySQL database that all nodes share. 'mortise copy-store' moves a SQLite store there.");
        }
        return settings.get(KEY).map(url -> at(url, shared, transactions)).orElseGet(() -> inHome(home));
    }

    /** The driver unpacks its native library, and a killed server leaves that behind. Here the next start removes it. */
    private static Store inHome(Home home) {
        if (System.getProperty(NATIVE_FOLDER) != null) {
            return JdbcStore.inFolder(home.data());
        }
        System.setProperty(NATIVE_FOLDER, emptied(home.data().resolve("native")).toString());
        try {
            return JdbcStore.inFolder(home.data());
        } finally {
            System.clearProperty(NATIVE_FOLDER);
        }
    }

    private static Path emptied(Path folder) {
        try (Stream<Path> leftovers = Files.list(Files.createDirectories(folder))) {
            // Windows will not delete a library that an earlier deployment still has loaded, which does no harm.
            leftovers.forEach(file -> file.toFile().delete());
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot write in " + folder + ": " + e, e);
        }
    }

    @SuppressWarnings("BanJNDI") // The name is the operator's, and can have no remote scheme.
    private static Store at(String url, boolean shared, Transactions transactions) {
        if (ConnectionSources.takes(url)) {
            return JdbcStore.at(url, shared);
        }
        if (!url.matches("(java:)?[\\w./-]+")) {
            throw new IllegalArgumentException(KEY + " must be " + CHOICES + ".");
        }
        try {
            if (InitialContext.doLookup(url) instanceof DataSource source) {
                // A tool may read its Storage or its runs in a transaction, which the store must stay out of.
                return JdbcStore.on(SuspendingConnections.of(source, transactions), shared);
            }
            throw new IllegalArgumentException(KEY + " is '" + url + "', which is not a data source.");
        } catch (NamingException e) {
            throw new IllegalArgumentException(
                    KEY + " is '" + url + "', which the server cannot look up. It must be " + CHOICES + ".", e);
        }
    }
}
