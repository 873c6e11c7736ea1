package dev.mortise.it.modules;

import static dev.mortise.it.harness.Patience.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.it.harness.Client;
import dev.mortise.it.harness.ModuleJar;
import dev.mortise.it.harness.Server;
import dev.mortise.scripted.Reply;
import dev.mortise.scripted.Script;
import dev.mortise.scripted.ScriptedServer;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ModulesIT {
    private static final ModuleJar POLICY = ModuleJar.named("policy");
    private static final String DATA_SOURCE = """
            <server>
              <dataSource jndiName="jdbc/orders" type="java.sql.Driver">
                <jdbcDriver><library><file name="${mortise.home}/driver.jar"/></library></jdbcDriver>
                <properties url="jdbc:sqlite:${mortise.home}/orders.db"/>
              </dataSource>
            </server>
            """;

    private final ScriptedServer model = ScriptedServer.start();
    private final Server server = new Server("modules");
    private Client api;

    @BeforeAll
    void start() throws Exception {
        String orders = "jdbc:sqlite:" + server.home().resolve("orders.db");
        try (Connection connection = DriverManager.getConnection(orders);
                Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE orders AS SELECT 1 UNION SELECT 2");
        }
        URI driver = DriverManager.getDriver(orders)
                .getClass()
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI();
        api = server.drop("driver.jar", Files.readAllBytes(Path.of(driver)))
                .drop("server.xml", DATA_SOURCE.getBytes(UTF_8))
                .settings(model.settings("main"))
                .setting("mortise.default-model", "main")
                .setting("mortise.modules.required", "policy")
                .setting("mortise.limits.module-size", "1MiB")
                .module(POLICY)
                .module(ModuleJar.named("everything").classes(Everything.class))
                .module(ModuleJar.named("ledger").classes(Ledger.class))
                .drop("modules/junk.jar", "junk".getBytes(UTF_8))
                .start()
                .client();
    }

    @AfterAll
    void stop() throws IOException {
        server.close();
        model.close();
    }

    @Test
    void aModuleUsesTheServersServicesAndDataSource() {
        Script script =
                model.script(Reply.call("useEverything", "{}"), Reply.call("countOrders", "{}"), Reply.say("Done."));

        JsonObject run = api.run("everything", script.input());

        assertThat(run.getString("status")).as(run.toString()).isEqualTo("completed");
        List<String> results = script.request(2).results();
        assertThat(results.get(0))
                .as(server::log)
                .contains("agent everything", "trace " + run.getString("traceId"), "tries 3", "point 7");
        assertThat(results.get(1)).as(server::log).isEqualTo("2");
        assertThat(api.get("/api/users/admin/storage").expect(200).toString())
                .contains("\"ledger\":{\"last-count\":2}");
    }

    @Test
    void aBadJarIsListedWithItsCause() {
        assertThat(api.modules())
                .filteredOn(module -> module.getString("state").equals("failed"))
                .singleElement()
                .satisfies(module -> assertThat(module.getString("error")).contains("not a JAR"));
    }

    @Test
    void aWaitingRunKeepsItsVersionThroughAnUpgradeAFailedOneAndACrash() throws IOException {
        api.upload(Jars.versioned("1.0.0")).expect(201);
        Script script = model.script(Reply.call("approvedVersion", "{}"), Reply.say("Done."));
        JsonObject waiting = api.run("versioned", script.input());
        server.module(Jars.versioned("2.0.0"));
        eventually().until(() -> states().equals(Map.of("1.0.0", "draining", "2.0.0", "active")));
        server.module(Jars.versioned("3.0.0").header("Require-Bundle", "absent"));
        eventually().until(() -> states().containsKey("3.0.0"));

        api = server.crashAndRestart().client();

        assertThat(states()).isEqualTo(Map.of("1.0.0", "draining", "2.0.0", "active", "3.0.0", "failed"));
        assertThat(serving()).contains("2.0.0");
        api.answer(waiting, true).expect(200);
        assertThat(api.ended(waiting).getString("status")).isEqualTo("completed");
        assertThat(script.request(1).results().get(0)).contains("1.0.0");

        assertThat(api.delete("/api/modules/versioned").status()).isEqualTo(202);
        eventually().until(() -> states().isEmpty());
        assertThat(api.agents()).doesNotContain("versioned");
    }

    @Test
    void anUploadIsRefusedWithEveryReason() {
        assertThat(api.upload(ModuleJar.named("needy").header("Require-Bundle", "one,other"))
                        .problem(422))
                .contains("module one", "module other");
        assertThat(api.upload(new byte[(1 << 20) + 1]).problem(413)).contains("mortise.limits.module-size");
    }

    @Test
    void withoutARequiredModuleNothingRunsAndTheRunGoesOnOnceItIsBack() {
        api.upload(Jars.versioned("4.0.0")).expect(201);
        Script script = model.script(Reply.call("approvedVersion", "{}"), Reply.say("Done."));
        JsonObject waiting = api.run("versioned", script.input());

        assertThat(api.delete("/api/modules/policy").status()).isEqualTo(202);

        assertThat(server.health("ready").status()).isEqualTo(503);
        assertThat(api.post("/api/runs", Map.of("agent", "versioned", "input", "Hi"))
                        .problem(503))
                .contains("'policy'");
        api.answer(waiting, true).expect(200);
        assertThat(api.get(Client.path(waiting) + "?wait=2").expect(200).getString("status"))
                .isNotIn("completed", "failed");
        assertThat(script.requests()).hasSize(1);

        api.upload(POLICY).expect(201);

        assertThat(api.ended(waiting).getString("status")).isEqualTo("completed");
        api.delete("/api/modules/versioned");
        eventually().until(() -> states().isEmpty());
    }

    private String serving() {
        Script script = model.script(Reply.call("version", "{}"), Reply.say("Done."));
        api.run("versioned", script.input());
        return script.request(1).results().get(0);
    }

    private Map<String, String> states() {
        return api.modules().stream()
                .filter(module -> module.getString("name").equals("versioned"))
                .collect(Collectors.toMap(module -> module.getString("version"), module -> module.getString("state")));
    }
}
