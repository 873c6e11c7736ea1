package dev.mortise.it.runs;

import static dev.mortise.it.harness.Patience.eventually;
import static dev.mortise.it.runs.Expect.label;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.it.harness.Client;
import dev.mortise.it.harness.Collector;
import dev.mortise.it.harness.Distribution;
import dev.mortise.it.harness.ModuleJar;
import dev.mortise.it.harness.Server;
import dev.mortise.scripted.Script;
import dev.mortise.scripted.ScriptedServer;
import jakarta.json.JsonObject;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A server of the distribution with the {@link Shop}, the pipeline example, and all that surrounds them. */
final class Site implements AutoCloseable {
    final ScriptedServer model = ScriptedServer.start();
    final Collector collector = new Collector();
    final Logbook logbook = new Logbook(Distribution.newFolder("logbook").toString());
    final Store store;
    final Server server;
    final Client client;

    Site(Store store) {
        this(store, store::use);
    }

    Site(Store store, UnaryOperator<Server> connect) {
        this.store = store;
        server = configure(connect.apply(new Server("site")))
                .environment("OTEL_EXPORTER_OTLP_ENDPOINT", collector.url())
                .environment("OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT", "true")
                .start();
        client = server.client();
        client.upload(ModuleJar.named("shop").classes(Logbook.class, Shop.class))
                .expect(201);
    }

    /** Gives a server the settings, but for the store. */
    Server configure(Server other) {
        return other.settings(model.settings("main"))
                .settings(model.settings("patient"))
                .setting("mortise.model.patient.retry.max-retries", "0")
                .setting("mortise.model.patient.retry.keep-trying", "PT1H")
                .setting("mortise.model.demo.provider", "demo")
                .setting("mortise.default-model", "demo")
                .setting("mortise.modules.enable", "example-pipeline")
                .setting("mortise.shutdown-grace", "PT8S")
                .setting("pipeline.pause", "PT1H")
                .setting(Logbook.KEY, logbook.folder())
                .environment("LC_ALL", "C");
    }

    /** A run of the shop, once a tool has recorded the label. */
    JsonObject startUntil(String label, Script script) {
        JsonObject run = client.start("shop", script.input());
        eventually().until(() -> !logbook.calls(label).isEmpty());
        return run;
    }

    /** A run of the shop, once it waits. */
    JsonObject waiting(Script script) {
        JsonObject run = client.run("shop", script.input());
        assertThat(run.getString("status")).as("%s", run).isEqualTo("waiting");
        return run;
    }

    /** How often each label was recorded. */
    List<Integer> counts(String... labels) {
        return Stream.of(labels).map(label -> logbook.calls(label).size()).toList();
    }

    @Override
    public void close() throws IOException, SQLException {
        try (store;
                model;
                collector;
                server) {
            assertThat(model.faults()).isEmpty();
            assertThat(server.log()).doesNotContain(ScriptedServer.API_KEY);
        }
    }
}
