package dev.mortise.it.jakarta;

import static dev.mortise.it.harness.Patience.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.mortise.it.application.Puppet;
import dev.mortise.it.harness.Client;
import dev.mortise.it.harness.Collector;
import dev.mortise.it.harness.ModuleJar;
import dev.mortise.it.harness.Server;
import dev.mortise.it.harness.Span;
import dev.mortise.it.runs.PostgresStore;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class UpgradeLeaksIT {
    private static final String UNIT = """
            <persistence xmlns="https://jakarta.ee/xml/ns/persistence" version="3.0">
              <persistence-unit name="shelf">
                <properties><property name="jakarta.persistence.schema-generation.database.action" value="create"/></properties>
              </persistence-unit>
            </persistence>""";
    private static final int CALLERS = 3;

    /** The pools of threads grow and shrink with the load, by less than this. */
    private static final int SPARE_THREADS = 25;

    @AutoClose
    private final Collector collector = new Collector();

    @AutoClose
    private final Server server = new Server("leaks")
            .environment("OTEL_EXPORTER_OTLP_ENDPOINT", collector.url())
            .module(ModuleJar.named("puppet").classes(Puppet.class));

    private HttpServer supplier;
    private volatile String traceparent;

    @BeforeEach
    void serve() throws IOException {
        supplier = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        supplier.createContext("/delivery", exchange -> {
            try (exchange) {
                traceparent = exchange.getRequestHeaders().getFirst("traceparent");
                exchange.getResponseHeaders().set("Content-Type", "application/json");
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write("{\"pieces\": 3}".getBytes(UTF_8));
            }
        });
        supplier.start();
        server.setting(
                "supplier/mp-rest/url",
                "http://127.0.0.1:" + supplier.getAddress().getPort());
    }

    @AfterEach
    void stopServing() {
        supplier.stop(0);
    }

    @Test
    void aFewUpgradesUnderLoadLeaveNoClassLoaderAndTheTraceGoesOnToTheService() throws Exception {
        upgrade(6);

        JsonObject run = server.client().run("shelf", "stock");
        Map<String, Span> spans = collector.wholeTrace(run).stream()
                .collect(Collectors.toMap(Span::name, span -> span, (first, second) -> first));
        assertThat(spans.get("stocking").parentId())
                .isEqualTo(spans.get("execute_tool stock").id());
        assertThat(spans.get("GET").parentId()).isEqualTo(spans.get("stocking").id());
        assertThat(traceparent)
                .contains(run.getString("traceId") + "-" + spans.get("GET").id());
    }

    @Test
    @Tag("long")
    void twoHundredUpgradesUnderLoadLeaveNoClassLoaderConnectionOrThread() throws Exception {
        try (var postgres = new PostgresStore()) {
            server.setting("mortise.datasource.default.url", postgres.url());

            upgrade(200);

            try (Connection connection = DriverManager.getConnection(postgres.url());
                    ResultSet states = connection
                            .createStatement()
                            .executeQuery(
                                    "SELECT count(*), count(*) FILTER (WHERE state <> 'idle') FROM pg_stat_activity"
                                            + " WHERE datname = current_database() AND backend_type = 'client backend' AND pid <> pg_backend_pid()")) {
                states.next();
                System.out.printf("%d connections%n", states.getInt(1));
                assertThat(states.getInt(1)).as("connections").isLessThanOrEqualTo(10);
                assertThat(states.getInt(2)).as("connections in use").isZero();
            }
            server.close();
        }
    }

    private void upgrade(int times) throws Exception {
        Client api = server.start().client();
        api.upload(shelf(0, UNIT)).expect(201);
        assertThat(api.run("shelf", "stock").getString("output")).isEqualTo("0");
        JsonObject pinned = api.run("shelf", "order");
        long loaders = server.jvm().moduleLoaders();
        var upgrading = new AtomicBoolean(true);
        ExecutorService threads = Executors.newFixedThreadPool(CALLERS);
        List<Future<Integer>> callers = Stream.generate(() -> threads.submit(() -> stockWhile(upgrading)))
                .limit(CALLERS)
                .toList();

        api.upload(shelf(1, UNIT.replace("<properties>", "<mapping-file>absent.xml</mapping-file><properties>")))
                .problem(422);
        api.upload(shelf(1, UNIT)).expect(201);
        long threadsAtFirst = server.jvm().threads();
        for (int version = 2; version <= times; version++) {
            api.upload(shelf(version, UNIT)).expect(201);
        }
        upgrading.set(false);
        int stocked = 2;
        for (Future<Integer> caller : callers) {
            stocked += caller.get();
        }
        threads.shutdown();

        api.answer(pinned, true).expect(200);
        assertThat(api.ended(pinned).getString("output"))
                .as("the version of the pinned run's entity")
                .isEqualTo("0");
        assertThat(api.run("shelf", "items").getString("output")).isEqualTo(String.valueOf(stocked));
        eventually()
                .pollInterval(Duration.ofSeconds(1))
                .untilAsserted(() -> assertThat(server.jvm().moduleLoaders()).isEqualTo(loaders));
        assertThat(server.jvm().threads()).isLessThan(threadsAtFirst + SPARE_THREADS);
        System.out.printf(
                "%d upgrades, %d calls: %d loaders as before, %d threads after %d, %.0f MiB%n",
                times,
                stocked,
                loaders,
                server.jvm().threads(),
                threadsAtFirst,
                server.jvm().liveHeapMebibytes());
    }

    private int stockWhile(AtomicBoolean upgrading) {
        int calls = 0;
        for (; upgrading.get(); calls++) {
            assertThat(server.client().run("shelf", "stock").getString("output"))
                    .containsOnlyDigits();
        }
        return calls;
    }

    private static ModuleJar shelf(int version, String unit) {
        return ModuleJar.named("shelf")
                .version(version + ".0.0")
                .classes(Shelf.class)
                .entry("META-INF/persistence.xml", unit.getBytes(UTF_8))
                .entry("META-INF/microprofile-config.properties", ("shelf.version=" + version).getBytes(UTF_8));
    }
}
