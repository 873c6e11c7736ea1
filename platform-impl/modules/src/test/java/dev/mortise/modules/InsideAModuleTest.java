package dev.mortise.modules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.RunEvent;
import dev.mortise.core.catalog.ToolDefinition;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class InsideAModuleTest {
    private static final String AWKWARD = "pa$$word ${not.a.key} \\$ C:\\temp $";

    private final TestHost host = new TestHost();

    @BeforeAll
    void start() {
        host.settings.putAll(Map.of("shop.size", "3", "shop.secret", AWKWARD, "shop.colour", "red"));
        host.start();
    }

    @AfterAll
    void stop() {
        host.stop();
    }

    @Test
    void beansInjectEachOtherAndWhatProducersMake() throws Exception {
        assertThat(run("""
                @Inject Helper helper;
                @Inject @Named("greeting") String greeting;
                @Inject Runnable task;
                @Tool("t") String probe() { task.run(); return greeting + helper.name(); }
                """, """
                @Singleton class Helper {
                    String name() { return "world"; }
                    @Produces @Named("greeting") String greeting() { return "hello "; }
                    @Produces @ApplicationScoped Runnable task() { return () -> {}; }
                }""")).isEqualTo("hello world");
    }

    @Test
    void aNormalScopedProducerMayMakeATypeOfTheApi() throws Exception {
        assertThat(run("""
                @Inject @Named("own") Model model;
                @Produces @ApplicationScoped @Named("own") static Model model() { return (request, context) -> null; }
                @Tool("t") public String probe() { return "" + model.generate(null, null); }
                """)).isEqualTo("null");
        assertThat(host.modules.get().models()).containsKey("own");
    }

    @Test
    void theServersConfigurationLiesOverTheJarsDefaultsAndStaysAsWritten() throws Exception {
        host.install(
                probe("""
                @Inject @ConfigProperty(name = "shop.size") int size;
                @Inject @ConfigProperty(name = "shop.label") String label;
                @Inject @ConfigProperty(name = "shop.none") Optional<String> none;
                @Tool("t") public String probe() {
                    return size + label + none + org.eclipse.microprofile.config.ConfigProvider.getConfig()
                            .getValue("shop.secret", String.class);
                }
                """).entry("META-INF/microprofile-config.properties", "shop.size=9\nshop.label=${shop.colour}!"));

        assertThat(host.call("probe")).isEqualTo("3red!Optional.empty" + AWKWARD);
    }

    @Test
    void jsonAndHttpWork() throws Exception {
        assertThat(run("""
                public record Point(int x) {}
                @Tool("t") public String probe() throws Exception {
                    try (var jsonb = jakarta.json.bind.JsonbBuilder.create()) {
                        return Json.createObjectBuilder().add("a", jakarta.json.spi.JsonProvider.provider().createValue(1)).build()
                                + jsonb.toJson(jsonb.fromJson("{\\"x\\":2}", Point.class))
                                + java.net.http.HttpClient.newHttpClient().followRedirects();
                    }
                }""")).isEqualTo("{\"a\":1}{\"x\":2}NEVER");
    }

    @Test
    void theServersLibrariesAreOutOfSight() throws Exception {
        assertThat(run("""
                @Tool("t") public String probe() {
                    var seen = new ArrayList<String>();
                    for (var loader : List.of(Main.class.getClassLoader(), Thread.currentThread().getContextClassLoader())) {
                        for (var name : List.of("com.fasterxml.jackson.databind.ObjectMapper", "org.sqlite.JDBC",
                                "dev.mortise.core.store.jdbc.sql.Database", "javax.sql.DataSource")) {
                            try { seen.add(loader.loadClass(name).getSimpleName()); } catch (ClassNotFoundException e) {}
                        }
                    }
                    return seen.toString();
                }""")).isEqualTo("[DataSource, DataSource]");
    }

    @Test
    void jacksonsAnnotationsCountThoughTheJarHasNoCopyOfThem() throws Exception {
        host.install(Jar.bundle("accounts", "1.0.0").bean("""
                public record Account(String plan, @com.fasterxml.jackson.annotation.JsonIgnore String pin) {}
                @Tool("t") public Account account() { return new Account("gold", "1234"); }"""));
        ToolDefinition tool = host.modules.get().tools().get("account");

        Object account = tool.body().call(JsonValue.EMPTY_JSON_OBJECT, null).value();

        assertThat(tool.origin().mapping().toJson(account)).hasToString("{\"plan\":\"gold\"}");
    }

    @Test
    void interceptorsAndFaultToleranceApplyToAnyBean() throws Exception {
        assertThat(run("""
                @Inject Flaky flaky;
                @Tool("t") public String probe() throws Exception {
                    return flaky.third() + flaky.slow() + flaky.elsewhere().toCompletableFuture().get();
                }""", """
                @ApplicationScoped public class Flaky {
                    int tries;
                    @Loud @Retry(maxRetries = 2, jitter = 0) public String third() {
                        if (++tries < 3) throw new IllegalStateException();
                        return "try " + tries;
                    }
                    @Timeout(50) @Fallback(fallbackMethod = "late") public String slow() throws Exception {
                        Thread.sleep(600_000);
                        return "";
                    }
                    String late() { return " late"; }
                    @Asynchronous public CompletionStage<String> elsewhere() { return CompletableFuture.completedFuture(" async"); }
                }""", "@InterceptorBinding @Retention(RetentionPolicy.RUNTIME) @interface Loud {}", """
                @Loud @Interceptor @Priority(10) class Shouting {
                    @AroundInvoke Object shout(InvocationContext call) throws Exception { return call.proceed().toString().toUpperCase(); }
                }"""))
                .isEqualTo("TRY 3 late async");
    }

    @Test
    void eachCallHasARequestOfItsOwnAndFindsItsContainer() throws Exception {
        assertThat(run("""
                @Inject Counter counter;
                @Tool("t") public String probe() {
                    counter.next();
                    return "" + jakarta.enterprise.inject.spi.CDI.current().select(Counter.class).get().next();
                }""", "@RequestScoped class Counter { int n; int next() { return ++n; } }"))
                .isEqualTo("2");
        assertThat(host.call("probe")).isEqualTo("2");
    }

    @Test
    void theServersServicesAreInjectedAndStorageOutlivesAnUpgrade() throws Exception {
        String members = """
                @Inject Runs runs;
                @Inject Storage storage;
                @Inject Executor executor;
                @Inject io.opentelemetry.api.trace.Tracer tracer;
                @Inject Visit visit;
                @Tool("t") public String probe() throws Exception {
                    tracer.spanBuilder("own").startSpan().end();
                    return CompletableFuture.supplyAsync(() -> visit.text() + runs.find("none") + storage.of(User.of("ann"))
                            .update("n", old -> Json.createValue(old.map(n -> ((JsonNumber) n).intValue()).orElse(0) + 1)), executor).get();
                }""";
        String visit = "@RequestScoped class Visit { String text() { return \"%s\"; } }";

        assertThat(run(members, visit.formatted("first "))).isEqualTo("first Optional.empty1");
        assertThat(run(members, visit.formatted("second "))).isEqualTo("second Optional.empty2");
    }

    @Test
    void observersSeeEventsInOrderEvenAfterOneThrew() throws Exception {
        run("""
                final List<String> seen = new CopyOnWriteArrayList<>();
                void on(@Observes RunEvent event) {
                    seen.add(event.type());
                    if (event.type().equals("a")) throw new IllegalStateException("expected");
                }
                @Tool("t") public String probe() { return seen.toString(); }
                """);

        assertThat(host.modules.observesRuns()).isTrue();
        Stream.of("a", "b", "c").map(Event::new).forEach(host.modules::deliver);

        TestHost.eventually(() -> assertThat(host.call("probe")).isEqualTo("[a, b, c]"));
    }

    @Test
    void beansStartWithTheModuleAndStopWithIt() throws Exception {
        Path log = host.home.resolve("lifecycle.txt");
        host.install(Jar.bundle("lifecycle", "1.0.0")
                .bean("""
                @Inject Storage storage;
                @PostConstruct void up() { note("up "); }
                void started(@Observes Startup event) { note("startup "); }
                @PreDestroy void down() { note("down " + storage.update("k", old -> JsonValue.TRUE)); }
                static void note(String text) {
                    try (var file = new java.io.FileWriter("%s", true)) { file.write(text); } catch (java.io.IOException e) {}
                }""".formatted(log.toString().replace('\\', '/'))));
        assertThat(log).hasContent("up startup ");

        host.modules.remove("lifecycle", TestHost.ADMIN);

        TestHost.eventually(() -> assertThat(log).hasContent("up startup down true"));
    }

    @Test
    void beansXmlSelectsAlternativesAndCanMakeEveryClassABean() throws Exception {
        host.install(probe(
                        """
                        @Inject Plain plain;
                        @Tool("t") public String probe() { return plain.getClass().getSimpleName(); }
                        """,
                        "class Plain { @Inject Bare bare; }",
                        "class Bare {}",
                        "@Alternative class Other extends Plain {}")
                .entry("META-INF/beans.xml", """
                        <beans xmlns="https://jakarta.ee/xml/ns/jakartaee" bean-discovery-mode="all">
                          <alternatives><class>acme.Other</class></alternatives>
                        </beans>"""));

        assertThat(host.call("probe")).isEqualTo("Other");
    }

    @Test
    void anEmptyBeansXmlAndAForgottenScopeDoNoHarm() throws Exception {
        host.install(Jar.bundle("probe", "1.0.0")
                .entry("META-INF/beans.xml", "")
                .sources("acme", "public class Main { @Tool(\"t\") public String probe() { return \"found\"; } }"));

        assertThat(host.call("probe")).isEqualTo("found");
    }

    @ParameterizedTest
    @ValueSource(strings = {"public", ""})
    void aClassWithoutAPackageWorks(String access) throws Exception {
        host.install(Jar.bundle("probe", "1.0.0").sources("", """
                @ApplicationScoped %1$s class Main {
                    @Inject @ConfigProperty(name = "shop.colour") String colour;
                    @Tool("t") %1$s String probe() { return colour; }
                }""".formatted(access)));

        assertThat(host.call("probe")).isEqualTo("red");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            @Inject Thread missing;                                          | Unsatisfied dependencies for type Thread
            @Inject @ConfigProperty(name = "shop.absent") String absent;     | shop.absent
            @Inject @ConfigProperty(name = "shop.colour") int colour;        | shop.colour
            @Resource(lookup = "jdbc/none") javax.sql.DataSource source;     | no data source 'jdbc/none'
            @Resource Object unnamed;                                        | acme.Main.unnamed: It names nothing
            @jakarta.annotation.security.RolesAllowed("a") void guarded() {} | acme.Main.guarded would guard nothing
            @Retry(maxRetries = -5) void retried() {}                        | maxRetries
            @PostConstruct void up() { throw new Error("no licence"); }      | no licence
            static { if (true) throw new IllegalStateException("no key"); }  | no key
            void up(@Observes Startup s) { throw new RuntimeException("no"); } | RuntimeException: no
            """)
    void whatCannotWorkFailsTheInstall(String member, String reason) {
        assertThat(host.refusal(probe(member)))
                .singleElement()
                .asString()
                .contains(reason)
                .doesNotContain("\tat ", "at org.jboss");
    }

    private String run(String members, String... others) throws Exception {
        host.install(probe(members, others));
        return host.call("probe");
    }

    private static Jar probe(String members, String... others) {
        String main = "@ApplicationScoped public class Main {" + members + "}";
        return Jar.bundle("probe", "1.0.0")
                .sources(
                        "acme",
                        Stream.concat(Stream.of(main), Stream.of(others)).toArray(String[]::new));
    }

    private record Event(String runId, long seq, String type, Instant time, JsonObject data) implements RunEvent {
        Event(String type) {
            this("run", 1, type, Instant.EPOCH, JsonValue.EMPTY_JSON_OBJECT);
        }
    }
}
