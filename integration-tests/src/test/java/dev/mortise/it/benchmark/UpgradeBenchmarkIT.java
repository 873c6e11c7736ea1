package dev.mortise.it.benchmark;

import static dev.mortise.it.benchmark.Stand.report;
import static dev.mortise.it.harness.Patience.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.it.harness.Client;
import dev.mortise.it.harness.Server;
import dev.mortise.it.modules.Jars;
import dev.mortise.scripted.Reply;
import dev.mortise.scripted.Script;
import dev.mortise.scripted.ScriptedServer;
import jakarta.json.JsonObject;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Upgrades of a module, on an idle server and while its agent runs. */
@Tag("benchmark")
class UpgradeBenchmarkIT {
    private static final int WARM_UP = 5;
    private static final int IDLE_INSTALLS = 20;
    private static final int UPGRADES = 200;
    private static final int CALLERS = 8;
    private final AtomicInteger version = new AtomicInteger();
    private final AtomicBoolean upgrading = new AtomicBoolean(true);

    @Test
    void upgradesUnderLoadFailNoRunAndLeaveNoClassLoader() throws Exception {
        ExecutorService callers = Executors.newFixedThreadPool(CALLERS);
        try (var model = ScriptedServer.start();
                var server = new Server("upgrades")) {
            Client api = server.settings(model.settings("main"))
                    .setting("mortise.default-model", "main")
                    .start()
                    .client();
            upgrade(api, WARM_UP);
            report("Upgrade, idle", "%s", upgrade(api, IDLE_INSTALLS));

            List<Future<Integer>> load = Stream.generate(() -> callers.submit(() -> keepCalling(api, model)))
                    .limit(CALLERS)
                    .toList();
            report("Upgrade, under load", "%s", upgrade(api, UPGRADES));
            upgrading.set(false);
            int runs = 0;
            for (Future<Integer> caller : load) {
                runs += caller.get();
            }
            report("Runs meanwhile", "%,d", runs);

            eventually()
                    .until(() -> api.modules().stream()
                            .allMatch(module -> module.getString("state").equals("active")));
            int active = api.modules().size();
            eventually()
                    .pollInterval(Duration.ofSeconds(2))
                    .untilAsserted(
                            () -> assertThat(server.jvm().moduleLoaders()).isEqualTo(active));
        } finally {
            upgrading.set(false);
            callers.shutdown();
        }
    }

    private String upgrade(Client api, int times) {
        long[] millis = new long[times];
        for (int i = 0; i < times; i++) {
            byte[] jar = Jars.versioned("1.0." + version.incrementAndGet()).bytes();
            long start = System.nanoTime();
            api.upload(jar).expect(201);
            millis[i] = Duration.ofNanos(System.nanoTime() - start).toMillis();
        }
        Arrays.sort(millis);
        return "median %d ms, slowest %d ms, of %d".formatted(millis[times / 2], millis[times - 1], times);
    }

    private int keepCalling(Client api, ScriptedServer model) {
        int runs = 0;
        for (; upgrading.get(); runs++) {
            Script script = model.script(
                    Reply.call("version", "{}", "broken", "{}"), Reply.call("version", "{}"), Reply.say("Done."));
            JsonObject run = api.run("versioned", script.input());
            assertThat(run.getString("status")).as(run.toString()).isEqualTo("completed");
            List<String> results = script.request(2).results();
            assertThat(results.get(0)).contains("1.0.").isEqualTo(results.get(2));
        }
        return runs;
    }
}
