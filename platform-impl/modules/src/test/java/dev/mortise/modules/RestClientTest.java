package dev.mortise.modules;

import static dev.mortise.modules.JakartaJars.CREATE;
import static dev.mortise.modules.JakartaJars.module;
import static dev.mortise.modules.JakartaJars.unit;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.util.Throwables.getStackTrace;

import com.sun.net.httpserver.HttpServer;
import jakarta.json.Json;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RestClientTest {
    private static final String CLIENT = """
            import jakarta.ws.rs.*;
            import org.eclipse.microprofile.rest.client.annotation.*;
            @org.eclipse.microprofile.rest.client.inject.RegisterRestClient(configKey = "echo") @RegisterClientHeaders @Path("echo")
            public interface Echo {
                record Said(String text) {}
                @PATCH @Path("{id}") @ClientHeaderParam(name = "X-Key", value = "{key}") Said patch(@PathParam("id") String id, @QueryParam("q") String q, Said body);
                @GET CompletionStage<Said> later();
                @GET @Path("flaky") @Retry(maxRetries = 1, jitter = 0) Said flaky();
                @GET @Path("missing") Said missing();
                default String key() { return "k"; }
            }""";

    @RegisterExtension
    final TestHost host = new TestHost();

    private final AtomicInteger flakyCalls = new AtomicInteger();
    private HttpServer service;

    @BeforeEach
    void serve() throws IOException {
        service = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        service.createContext("/", exchange -> {
            try (exchange) {
                String path = exchange.getRequestURI().toString();
                String heard = String.join(
                        " ",
                        exchange.getRequestMethod(),
                        path,
                        exchange.getRequestHeaders().getFirst("X-Key"),
                        new String(exchange.getRequestBody().readAllBytes(), UTF_8));
                boolean fails = path.endsWith("flaky") && flakyCalls.incrementAndGet() % 2 == 1;
                exchange.getResponseHeaders().set("Content-Type", "application/json");
                exchange.sendResponseHeaders(path.endsWith("missing") ? 404 : fails ? 503 : 200, 0);
                exchange.getResponseBody()
                        .write(Json.createObjectBuilder()
                                .add("text", heard.strip())
                                .build()
                                .toString()
                                .getBytes(UTF_8));
            }
        });
        service.start();
        host.settings.put(
                "echo/mp-rest/url", "http://127.0.0.1:" + service.getAddress().getPort());
    }

    @AfterEach
    void stopServing() {
        service.stop(0);
    }

    @Test
    void clientsWorkAndAVersionThatHasUsedEveryServiceIsUnloaded() throws Exception {
        host.start().install(everything("1.0.0"));

        assertThat(host.call("everything").lines())
                .containsExactly(
                        "PATCH /echo/a%20b?q=%C3%A9 k {\"text\":\"电\"}",
                        "GET /echo null", "GET /echo/flaky null", "404", "200", "must be greater than 0");
        WeakReference<ClassLoader> first = host.loaderOf("everything");
        host.install(everything("2.0.0"));
        host.call("everything");

        TestHost.awaitCollected(first);
    }

    @Test
    void aClientWithNoAddressIsRefusedWithTheKey() {
        host.settings.clear();

        assertThat(host.start().refusal(everything("1.0.0")))
                .anyMatch(reason -> reason.contains("Set echo/mp-rest/url."));
    }

    @Test
    void aHeaderThatCannotBeSentIsNamedAndItsValueIsNot() {
        host.start().install(Jar.bundle("keyed", "1.0.0").bean("""
                @Inject @ConfigProperty(name = "echo/mp-rest/url") String url;
                @Tool("t") public int keyed() {
                    try (var plain = jakarta.ws.rs.client.ClientBuilder.newClient()) {
                        return plain.target(url).request().header("X-Key", "swordfish\\n").get().getStatus();
                    }
                }"""));

        assertThat(getStackTrace(catchThrowable(() -> host.call("keyed"))))
                .contains("X-Key")
                .doesNotContain("swordfish");
    }

    private static Jar everything(String version) {
        return module(
                "everything",
                version,
                unit("everything", CREATE),
                """
                @Inject @org.eclipse.microprofile.rest.client.inject.RestClient Echo echo;
                @Inject @ConfigProperty(name = "echo/mp-rest/url", defaultValue = "none") String url;
                @Inject jakarta.validation.Validator validator;
                @PersistenceContext EntityManager entities;
                @Tool("t") @Transactional @io.opentelemetry.instrumentation.annotations.WithSpan public String everything() throws Exception {
                    entities.persist(new Visit());
                    entities.createQuery("select v from Visit v", Visit.class).getResultList();
                    int status = 0;
                    try { echo.missing(); } catch (jakarta.ws.rs.WebApplicationException e) { status = e.getResponse().getStatus(); }
                    try (var plain = jakarta.ws.rs.client.ClientBuilder.newClient()) {
                        return String.join("\\n", echo.patch("a b", "é", new Echo.Said("电")).text(), echo.later().toCompletableFuture().get().text(),
                                echo.flaky().text(), "" + status, "" + plain.target(url).request().get().getStatus(),
                                validator.validateValue(Visit.class, "guests", 0).iterator().next().getMessage());
                    }
                }""",
                CLIENT,
                "@Entity class Visit { @Id @GeneratedValue Long id; @jakarta.validation.constraints.DecimalMin(value = \"0\", inclusive = false) int guests = 1; }");
    }
}
