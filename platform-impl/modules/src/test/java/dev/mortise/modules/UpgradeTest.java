package dev.mortise.modules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.core.catalog.Boundary;
import dev.mortise.core.catalog.Catalog;
import java.lang.ref.WeakReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UpgradeTest {
    @RegisterExtension
    final TestHost host = new TestHost();

    @Test
    void aPinnedVersionDrainsThroughARestartAndIsThenCollected() throws Exception {
        String first = host.start().install(Jar.reporting("shop", "1.0.0")).id();
        host.pinned.add(first);
        host.install(Jar.reporting("shop", "2.0.0"));
        host.restart();

        assertThat(host.states()).containsExactly("shop 2.0.0 active", "shop 1.0.0 draining");
        assertThat(host.call("shop")).isEqualTo("2.0.0");
        assertThat(host.callPinned(first, "shop")).isEqualTo("1.0.0");

        var loader = new WeakReference<>(host.modules
                .get()
                .agent("shop", List.of(first))
                .tools()
                .get("shop")
                .bean());
        host.pinned.clear();
        host.awaitStates("shop 2.0.0 active");
        TestHost.awaitCollected(loader);
        assertThat(host.database()
                        .<List<String>>read(
                                sql -> sql.list("SELECT DISTINCT hash FROM mortise_jars", row -> row.getString(1))))
                .hasSize(1);
    }

    @Test
    void aRollbackTakesTheDrainingVersionBack() throws Exception {
        Jar old = Jar.reporting("shop", "1.0.0");
        String first = host.start().install(old).id();
        host.pinned.add(first);
        host.install(Jar.reporting("shop", "2.0.0"));

        assertThat(host.install(old).id()).isEqualTo(first);

        host.awaitStates("shop 1.0.0 active");
        host.restart();
        assertThat(host.call("shop")).isEqualTo("1.0.0");
    }

    @Test
    void aVersionDrainsWhileACallIsInsideIt() throws Exception {
        host.start().install(Jar.reporting("shop", "1.0.0"));
        host.install(Jar.reporting("other", "1.0.0"));
        Boundary boundary = host.modules.get().tools().get("shop").origin().boundary();

        boundary.enter(() -> {
            host.modules.remove("shop", TestHost.ADMIN);
            host.modules.remove("other", TestHost.ADMIN);
            host.awaitStates("shop 1.0.0 draining");
            return "";
        });

        host.awaitStates();
        TestHost.eventually(
                () -> assertThatThrownBy(() -> boundary.enter(() -> "")).hasMessageContaining("has stopped"));
    }

    @Test
    void aRefusalListsEveryReasonAndChangesNothing() throws Exception {
        host.start().install(Jar.reporting("shop", "1.0.0"));
        host.install(Jar.reporting("till", "1.0.0", "shop"));
        Catalog before = host.modules.get();

        List<String> reasons = host.refusal(Jar.bundle("shop", "2.0.0").bean("""
                @Tool("Clashes") public String till() { return ""; }
                @Produces Agent agent() { return Agent.named("other").tools("nowhere").build(); }
                """));

        assertThat(reasons)
                .hasSize(3)
                .anyMatch(reason -> reason.contains("nowhere"))
                .anyMatch(reason -> reason.contains("'till'") && !reason.contains("would break"))
                .anyMatch(reason -> reason.contains("would break") && reason.contains("'shop'"));
        assertThat(host.modules.get()).isSameAs(before);
        host.restart();
        assertThat(host.states()).containsExactly("shop 1.0.0 active", "till 1.0.0 active");
    }

    @Test
    void aModuleWhoseToolAnotherUsesCannotBeRemovedBeforeIt() {
        host.start().install(Jar.reporting("shop", "1.0.0"));
        host.install(Jar.reporting("till", "1.0.0", "shop"));

        assertThatThrownBy(() -> host.modules.remove("shop", TestHost.ADMIN))
                .hasMessageContaining("till 1.0.0 needs 'shop'");
        assertThatThrownBy(() -> host.modules.remove("shopp", TestHost.ADMIN))
                .hasMessageContaining("Did you mean 'shop'");

        host.modules.remove("till", TestHost.ADMIN);
        host.modules.remove("shop", TestHost.ADMIN);
        host.restart();
        assertThat(host.states()).isEmpty();
    }

    @Test
    void nothingRunsWhileARequiredModuleIsNotActive() {
        host.settings.put("mortise.modules.required", "policy");
        assertThat(host.start().modules.get().suspension()).get().asString().contains("'policy'");

        host.install(Jar.reporting("policy", "1.0.0"));
        assertThat(host.modules.get().suspension()).isEmpty();

        host.refusal(Jar.reporting("policy", "2.0.0", "nowhere"));
        assertThat(host.modules.get().suspension()).isEmpty();

        host.modules.remove("policy", TestHost.ADMIN);
        assertThat(host.modules.get().suspension()).isPresent();
    }

    @Test
    void aStartThatHangsIsGivenUpAndSaysWhere() throws Exception {
        host.start().install(Jar.reporting("shop", "1.0.0"));
        host.settings.put("mortise.modules.start-timeout", "PT12S");
        host.restart();

        String hanging = "@PostConstruct void connect() { new Semaphore(0).acquireUninterruptibly(); }";

        host.drop("till.jar", Jar.bundle("till", "1.0.0").bean(hanging));

        assertThat(host.refusal(Jar.bundle("shop", "2.0.0").bean(hanging)))
                .singleElement()
                .asString()
                .contains("PT12S", "acme.Main.connect", "mortise.modules.start-timeout");

        assertThat(host.call("shop")).isEqualTo("1.0.0");
        host.install(Jar.reporting("shop", "3.0.0"));
        host.awaitStates("shop 3.0.0 active", "till 1.0.0 failed");
    }

    @Test
    void slowStartsHoldUpNoOtherChangeAndGoLiveWhenTheyEnd() throws Exception {
        Path release = host.home.resolve("release").toAbsolutePath();
        Function<String, Jar> slow = name -> Jar.reporting(name, "2.0.0")
                .sources("acme", """
                @ApplicationScoped class Slow {
                    @PostConstruct void up() {
                        while (!new java.io.File("%s").exists()) java.util.concurrent.locks.LockSupport.parkNanos(10_000_000);
                    }
                }""".formatted(release.toString().replace('\\', '/')));
        host.settings.put("mortise.modules.start-timeout", "PT5M");
        host.start().install(Jar.reporting("shop", "1.0.0"));
        Jar uploaded = slow.apply("till");

        var upload = CompletableFuture.supplyAsync(() -> host.install(uploaded));
        host.drop("shop.jar", slow.apply("shop"));
        host.awaitStates("shop 1.0.0 active", "shop 2.0.0 installed");
        host.install(Jar.reporting("desk", "1.0.0"));

        assertThat(upload).isNotDone();
        assertThat(host.call("shop")).isEqualTo("1.0.0");

        Files.createFile(release);

        assertThat(upload.get().name()).isEqualTo("till");
        host.awaitStates("desk 1.0.0 active", "shop 2.0.0 active", "till 2.0.0 active");
    }

    @Test
    void aModuleThatUsedEverythingIsCollected() throws Exception {
        host.start()
                .install(
                        Jar.bundle("busy", "1.0.0")
                                .sources(
                                        "acme",
                                        """
                @ApplicationScoped public class Main {
                    public record Point(int x) {}
                    @Inject @ConfigProperty(name = "size", defaultValue = "1") int size;
                    @Inject Worker worker;
                    @Inject Storage storage;
                    @Inject Event<Point> points;
                    final java.net.http.HttpClient client = java.net.http.HttpClient.newHttpClient();
                    void on(@Observes RunEvent event) {}
                    @Tool("t") public Point busy() {
                        points.fire(new Point(1));
                        storage.update("k", old -> Json.createValue(jakarta.json.bind.JsonbBuilder.create().toJson(new Point(2))));
                        return new Point(worker.work());
                    }
                }""",
                                        "@RequestScoped class Worker { @Retry @Timeout(60_000) @CircuitBreaker int work() { return 3; } }"));
        assertThat(host.call("busy")).isEqualTo("{\"x\":3}");
        var loader = host.loaderOf("busy");

        host.modules.remove("busy", TestHost.ADMIN);

        TestHost.awaitCollected(loader);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "@Inject Thread missing;",
                "@PostConstruct void up() { throw new IllegalStateException(); }",
                "void up(@Observes Startup event) { throw new IllegalStateException(); }",
                "@Produces Agent agent() { return Agent.named(\"a\").tools(\"nowhere\").build(); }"
            })
    void aRefusedModuleIsCollected(String member) {
        host.start()
                .refusal(Jar.bundle("bad", "1.0.0")
                        .header("Bundle-Activator", "acme.Witness")
                        .bean(member)
                        .sources("acme", """
                public class Witness implements org.osgi.framework.BundleActivator {
                    public void start(org.osgi.framework.BundleContext context) {
                        System.getProperties().put("witness", new java.lang.ref.WeakReference<>(getClass()));
                    }
                    public void stop(org.osgi.framework.BundleContext context) {}
                }"""));

        TestHost.awaitCollected((WeakReference<?>) System.getProperties().remove("witness"));
    }

    @Test
    void anUploadWithItsFilesNameUpgradesAPlainJarOfTheFolder() throws Exception {
        host.drop("plain-1.0.jar", Jar.reporting("plain", "1").withoutManifest());

        host.start().install("plain-2.0.jar", Jar.reporting("plain", "2").withoutManifest());

        assertThat(host.states()).contains("plain 2.0 active");
        assertThat(host.call("plain")).isEqualTo("2");
    }

    @Test
    void itAlsoUpgradesAnUploadThatCameWithoutOne() throws Exception {
        host.start().install(Jar.reporting("plain", "1").withoutManifest());

        assertThat(host.install("plain.jar", Jar.reporting("plain", "2").withoutManifest())
                        .name())
                .isEqualTo("acme.Main");
        assertThat(host.call("plain")).isEqualTo("2");
    }
}
