package dev.mortise.it.runs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import dev.mortise.it.harness.Server;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;

/** A store on a database server, which several servers can reach and which can go away. */
interface DatabaseStore extends Store {
    String url();

    /** Ends every connection to the database, and refuses new ones. */
    void takeAway() throws SQLException;

    void bringBack() throws SQLException;

    /** Makes this the server's store by a data source of Liberty's. */
    Server useByJndi(Server server);

    @Override
    default Server use(Server server) {
        return server.setting("mortise.store.url", url());
    }

    @Override
    default Server rivalOf(Server running) {
        return use(new Server("rival"));
    }

    /** @param properties the element of Liberty's for that driver */
    static Server withDataSource(Server server, Class<?> driver, String properties, String url) {
        String dataSource = """
                <server>
                  <library id="driver"><file name="${mortise.home}/driver.jar"/></library>
                  <dataSource jndiName="jdbc/mortise">
                    <jdbcDriver libraryRef="driver"/>
                    <%s URL="%s"/>
                  </dataSource>
                </server>
                """.formatted(properties, url.replace("&", "&amp;"));
        byte[] jar = assertDoesNotThrow(() -> Files.readAllBytes(Path.of(
                driver.getProtectionDomain().getCodeSource().getLocation().toURI())));
        return server.drop("driver.jar", jar)
                .drop("server.xml", dataSource.getBytes(UTF_8))
                .setting("mortise.store.url", "jdbc/mortise");
    }
}
