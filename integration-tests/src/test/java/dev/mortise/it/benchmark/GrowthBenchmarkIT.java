package dev.mortise.it.benchmark;

import static dev.mortise.it.benchmark.Stand.medianMillis;
import static dev.mortise.it.benchmark.Stand.report;

import dev.mortise.it.harness.ModuleJar;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The median time of one run, at a usual size and at ten times that. */
@Tag("benchmark")
class GrowthBenchmarkIT {
    @AutoClose
    static Stand stand;

    @BeforeAll
    static void warmUp() throws IOException {
        stand = new Stand(server -> {});
        stand.busy(20, () -> {
            stand.weather();
            stand.local("rounds 3");
        });
    }

    @Test
    void roundsInARun() throws IOException {
        compare("Rounds in a run", 20, 21, rounds -> () -> stand.local("rounds " + rounds));
    }

    @Test
    void runsInASession() throws IOException {
        compare("Earlier runs in the session", 100, 21, runs -> {
            Runnable next =
                    () -> stand.complete(Map.of("agent", "local", "input", "pause 0", "sessionId", "of " + runs));
            stand.times(runs, 1, next);
            return next;
        });
    }

    @Test
    void bytesInAResult() throws IOException {
        compare("Bytes in a tool's result", 100_000, 51, bytes -> () -> stand.local("result " + bytes));
    }

    @Test
    void toolsOffered() throws IOException {
        compare("Tools offered", 20, 501, tools -> {
            stand.api.upload(toolbox("offering" + tools, tools)).expect(201);
            return () -> stand.complete(Map.of("agent", "offering" + tools, "input", "Hello."));
        });
    }

    @Test
    void modulesInstalled() throws IOException {
        var installed = new AtomicInteger();
        compare("Modules installed", 10, 1001, modules -> {
            while (installed.get() < modules) {
                stand.api
                        .upload(toolbox("module" + installed.getAndIncrement(), 3))
                        .expect(201);
            }
            return stand::weather;
        });
        IntStream.range(0, installed.get()).forEach(n -> stand.api.delete("/api/modules/module" + n));
    }

    private static void compare(String what, int usual, int times, IntFunction<Runnable> atSize) throws IOException {
        double[] millis = IntStream.of(usual, 10 * usual)
                .mapToObj(atSize)
                .mapToDouble(run -> Math.min(medianMillis(times, run), medianMillis(times, run)))
                .toArray();
        report(
                what,
                "%,d: %.2f ms | %,d: %.2f ms | %.1f",
                usual,
                millis[0],
                10 * usual,
                millis[1],
                millis[1] / millis[0]);
    }

    private static ModuleJar toolbox(String name, int tools) {
        String methods = IntStream.range(0, tools)
                .mapToObj(n -> "@Tool(\"Looks a thing up\") public String %s_%d(String name, int most) { return name; }"
                        .formatted(name, n))
                .collect(Collectors.joining("\n"));
        return ModuleJar.named(name).sources("""
                import dev.mortise.api.*;
                public class Toolbox {
                    @jakarta.enterprise.inject.Produces Agent agent() { return Agent.named("%s").tools(Toolbox.class).build(); }
                    %s
                }""".formatted(name, methods));
    }
}
