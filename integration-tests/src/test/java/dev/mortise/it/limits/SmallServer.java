package dev.mortise.it.limits;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.it.harness.Client;
import dev.mortise.it.harness.Issuer;
import dev.mortise.it.harness.ModuleJar;
import dev.mortise.it.harness.Server;
import dev.mortise.scripted.Reply;
import dev.mortise.scripted.ScriptedServer;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.util.function.UnaryOperator;

/** A server with default limits, a small heap and the {@link Stretch}, which must never run out of memory. */
final class SmallServer implements AutoCloseable {
    static final int MIB = 1 << 20;

    final ScriptedServer model = ScriptedServer.start();
    private final Issuer issuer = new Issuer();
    final Server server;
    final Client api;

    SmallServer() {
        this("limits", 512);
    }

    SmallServer(String name, int heapMebibytes) {
        this(name, heapMebibytes, UnaryOperator.identity());
    }

    SmallServer(String name, int heapMebibytes, UnaryOperator<Server> change) {
        server = change.apply(new Server(name))
                .settings(issuer.settings())
                .environment(
                        "JVM_ARGS", "-Xmx" + heapMebibytes + "m -XX:+ExitOnOutOfMemoryError -XX:TieredStopAtLevel=1")
                .settings(model.settings("main"))
                .setting("mortise.default-model", "main")
                .setting("mortise.model.main.retry.max-retries", "0")
                .module(ModuleJar.named("stretch").classes(Stretch.class))
                .start();
        api = server.client();
    }

    Client as(String user) {
        return api.as(issuer.token(user, "mortise-user"));
    }

    JsonObject run(Reply... replies) {
        return api.run("stretch", model.script(replies).input());
    }

    static void assertCompleted(JsonObject run) {
        assertThat(run.getString("status")).as("%s", run.get("error")).isEqualTo("completed");
    }

    static void assertStopped(JsonObject run, String status, String words) {
        assertThat(run.getString("status")).isEqualTo(status);
        assertThat(run.getJsonObject("error").getString("message")).contains(words);
    }

    @Override
    public void close() throws IOException {
        try (model;
                server) {
            server.health("ready").expect(200);
        }
    }
}
