package dev.mortise.modules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.api.Agent;
import dev.mortise.core.catalog.InvalidDefinitions;
import dev.mortise.modules.config.DeclaredKeys;
import dev.mortise.modules.config.KeyPattern;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class FolderTest {
    @RegisterExtension
    final TestHost host = new TestHost();

    @Test
    void jarsAtStartAreValidatedTogetherAndBadOnesFailAlone() throws Exception {
        host.drop("a.jar", Jar.reporting("ping", "1.0.0", "pong"));
        host.drop("b.JAR", Jar.reporting("pong", "1.0.0", "ping"));
        host.drop("c.jar", Jar.reporting("lost", "1.0.0", "pnog"));
        Files.writeString(host.file("d.jar"), "not a JAR");
        Files.writeString(host.file("._a.jar"), "file attributes");
        Files.writeString(host.file("notes.txt"), "none");

        assertThat(host.start().states())
                .containsExactly("d.jar null failed", "lost 1.0.0 failed", "ping 1.0.0 active", "pong 1.0.0 active");
        assertThat(host.errors()).contains("not a JAR", "pnog");
    }

    @Test
    void aModuleWaitsForTheToolThatItNames() throws Exception {
        host.start().drop("till.jar", Jar.reporting("till", "1.0.0", "shop"));
        host.awaitStates("till 1.0.0 failed");

        Jar shop = Jar.reporting("shop", "1.0.0");
        host.drop("shop.jar", shop);
        host.awaitStates("shop 1.0.0 active", "till 1.0.0 active");

        Files.delete(host.file("shop.jar"));
        host.awaitStates("till 1.0.0 failed");

        host.install(shop);
        host.awaitStates("shop 1.0.0 active", "till 1.0.0 active");
    }

    @Test
    void aFailedUpgradeLeavesTheOldVersionServingAfterARestartToo() throws Exception {
        host.drop("shop.jar", Jar.reporting("shop", "1.0.0"));
        host.start().drop("shop.jar", Jar.reporting("shop", "2.0.0", "nowhere"));
        host.awaitStates("shop 1.0.0 active", "shop 2.0.0 failed");
        host.restart();
        assertThat(host.states()).containsExactly("shop 2.0.0 failed", "shop 1.0.0 active");

        Files.writeString(host.file("shop.jar"), "junk");
        host.awaitStates("shop 1.0.0 active", "shop.jar null failed");
        host.restart();
        assertThat(host.call("shop")).isEqualTo("1.0.0");

        host.drop("shop.jar", Jar.reporting("shop", "3.0.0"));
        host.awaitStates("shop 3.0.0 active");
    }

    @Test
    void swappingFilesWhileTheServerIsDownIsAnUpgradeThatCanFail() throws Exception {
        host.drop("shop-1.jar", Jar.reporting("shop", "1.0.0"));
        host.start().stop();
        Files.delete(host.file("shop-1.jar"));
        host.drop("shop-2.jar", Jar.reporting("shop", "2.0.0", "nowhere"));

        assertThat(host.start().states()).containsExactly("shop 2.0.0 failed", "shop 1.0.0 active");

        Files.delete(host.file("shop-2.jar"));
        host.awaitStates();
    }

    @Test
    void ofSeveralFilesTheHighestVersionServesAndDeletingItRollsBack() throws Exception {
        host.drop("b.jar", Jar.reporting("shop", "1.9.0"));
        host.drop("a.jar", Jar.reporting("shop", "1.10.0"));
        assertThat(host.start().states()).containsExactly("shop 1.10.0 active", "shop 1.9.0 installed");

        Files.delete(host.file("a.jar"));

        host.awaitStates("shop 1.9.0 active");
    }

    @Test
    void theLatestChangeWinsBetweenFolderAndUploadAndARemovalLasts() throws Exception {
        host.drop("shop.jar", Jar.reporting("shop", "2.0.0"));
        host.start().install(Jar.reporting("shop", "1.0.0"));
        host.restart();
        assertThat(host.states()).containsExactly("shop 1.0.0 active", "shop 2.0.0 installed");

        host.drop("shop.jar", Jar.reporting("shop", "3.0.0"));
        host.awaitStates("shop 3.0.0 active");

        host.modules.remove("shop", TestHost.ADMIN);
        host.awaitStates();
        host.restart();
        assertThat(host.states()).isEmpty();
        assertThat(host.file("shop.jar.removed")).exists();
    }

    @Test
    void aRenamedFileKeepsItsModuleRunning() throws Exception {
        host.drop("a.jar", Jar.reporting("shop", "1.0.0"));
        Class<?> bean = host.start().modules.get().tools().get("shop").bean();

        Files.move(host.file("a.jar"), host.file("b.jar"));

        TestHost.eventually(() ->
                assertThat(host.modules.list()).extracting(ModuleStatus::file).containsExactly("b.jar"));
        assertThat(host.modules.get().tools().get("shop").bean()).isSameAs(bean);
    }

    @Test
    void aPlainJarThatIsCopiedSlowlyGoesLiveOnceItIsWhole() throws Exception {
        byte[] jar = Jar.reporting("shop", "5").withoutManifest().bytes();
        host.start();

        try (OutputStream copy = Files.newOutputStream(host.file("my shop-5.1.jar"))) {
            copy.write(jar, 0, jar.length / 2);
            host.awaitStates("my shop-5.1.jar null failed");
            copy.write(jar, jar.length / 2, jar.length - jar.length / 2);
        }

        host.awaitStates("my-shop 5.1 active");
        host.restart();
        assertThat(host.call("shop")).isEqualTo("5");
    }

    @Test
    void theApplicationMayUseAModulesToolAndKeepsIt() throws Exception {
        host.applicationAgents.add(Agent.named("own").tools("shop").build());
        assertThatThrownBy(host::start).isInstanceOf(InvalidDefinitions.class).hasMessageContaining("'shop'");

        host.drop("shop.jar", Jar.reporting("shop", "1.0.0"));
        host.restart();
        assertThatThrownBy(() -> host.modules.remove("shop", TestHost.ADMIN))
                .hasMessageContaining("The application needs");

        Files.delete(host.file("shop.jar"));
        host.drop("till.jar", Jar.reporting("till", "1.0.0"));
        host.awaitStates("shop 1.0.0 active", "till 1.0.0 active");
    }

    @Test
    void aLibraryModuleStartsWhenItsKeysAreSetAndEveryModulesKeysAreKnown() throws Exception {
        Path library = Files.createDirectories(host.home.resolve("library"));
        for (String name : List.of("far", "near")) {
            Jar jar = Jar.bundle(name, "1")
                    .header("Mortise-Enabled-By", "mortise." + name + ".*.url")
                    .header("Mortise-Settings", "mortise." + name + ".*.url, mortise." + name + ".*.env.");
            Files.write(library.resolve(name + ".jar"), jar.bytes());
        }
        host.settings.putAll(
                Map.of("mortise.library", library.toString(), "mortise.far.db.url", "x", "mortise.near.db.env.A", "x"));

        assertThat(host.start().states()).containsExactly("far 1 active");
        DeclaredKeys keys = host.modules.declaredKeys();
        assertThat(keys.active())
                .extracting(KeyPattern::text)
                .containsExactly("mortise.far.*.url", "mortise.far.*.env.");
        assertThat(keys.idle()).containsOnlyKeys("near");
    }

    @Test
    void theDistributionsModulesStartWhenAskedForAndCanBeReplaced() throws Exception {
        Path library = Files.createDirectories(host.home.resolve("library"));
        Map<String, Jar> jars = Map.of(
                "named", Jar.bundle("named", "1").header("Require-Bundle", "needed;bundle-version=\"[1,2)\""),
                "needed", Jar.bundle("needed", "1"),
                "example", Jar.bundle("example", "1").header("Mortise-Offline-Example", "true"),
                "vendor", Jar.bundle("vendor", "1").header("Mortise-Provider", "acme"),
                "idle", Jar.bundle("idle", "1").header("Mortise-Provider", "other"));
        for (var jar : jars.entrySet()) {
            Files.write(library.resolve(jar.getKey() + ".jar"), jar.getValue().bytes());
        }
        host.standard.add(Files.write(
                        host.home.resolve("shop.jar"),
                        Jar.reporting("shop", "1").bytes())
                .toUri()
                .toURL());
        host.settings.putAll(Map.of(
                "mortise.library", library.toString(),
                "mortise.modules.enable", "named, examples, idel",
                "mortise.model.main.provider", "acme"));

        assertThat(host.start().states())
                .containsExactly(
                        "example 1 active",
                        "idel null failed",
                        "named 1 active",
                        "needed 1 active",
                        "shop 1 active",
                        "vendor 1 active");
        assertThat(host.errors()).contains("Did you mean 'idle'");
        assertThatThrownBy(() -> host.modules.remove("named", TestHost.ADMIN))
                .hasMessageContaining("mortise.modules.enable");

        host.install(Jar.reporting("shop", "2"));
        assertThat(host.call("shop")).isEqualTo("2");
        host.modules.remove("shop", TestHost.ADMIN);
        assertThat(host.call("shop")).isEqualTo("1");
    }
}
