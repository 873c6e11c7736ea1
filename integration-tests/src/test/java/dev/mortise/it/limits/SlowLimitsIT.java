package dev.mortise.it.limits;

import static dev.mortise.it.harness.Patience.eventually;
import static dev.mortise.it.limits.SmallServer.MIB;
import static dev.mortise.it.limits.SmallServer.assertCompleted;
import static dev.mortise.it.limits.SmallServer.assertStopped;
import static dev.mortise.scripted.Reply.call;
import static dev.mortise.scripted.Reply.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.it.harness.Answer;
import dev.mortise.it.harness.Client;
import dev.mortise.it.harness.ModuleJar;
import dev.mortise.scripted.Reply;
import dev.mortise.scripted.Script;
import jakarta.json.JsonObject;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The limits that take minutes to reach. */
@Tag("long")
class SlowLimitsIT {
    @AutoClose
    private final SmallServer small = new SmallServer();

    private final Client api = small.api;

    @TempDir
    Path folder;

    @Test
    void aToolMayTakeTwoMinutesAndAModelFive() {
        Script quickTool = small.model.script(call("pause", "{\"seconds\":115}"), say("Done."));
        Script slowTool = small.model.script(call("pause", "{\"seconds\":125}"), say("Done."));
        List<JsonObject> runs = Stream.of(
                        quickTool,
                        slowTool,
                        small.model.script(say("In time.").after(Duration.ofSeconds(295))),
                        small.model.script(say("Too late.").after(Duration.ofSeconds(305))))
                .map(script -> api.start("stretch", script.input()))
                .toList();
        eventually()
                .atMost(Duration.ofMinutes(6))
                .pollInterval(Duration.ofSeconds(1))
                .until(() -> api.get("/api/runs?status=running").list("runs").isEmpty());

        assertThat(quickTool.request(1).results()).containsExactly("rested");
        assertThat(slowTool.request(1).results().get(0)).contains("unknown");
        assertCompleted(api.ended(runs.get(2)));
        assertStopped(api.ended(runs.get(3)), "failed", "PT5M");
    }

    @Test
    void aModuleMayHaveHalfAGibibyte() throws IOException {
        upload(jar("largest", 511, true)).expect(201);

        assertThat(upload(jar("too-large", 513, true)).problem(413)).contains("mortise.limits.module-size");
    }

    @Test
    void aModuleMayUnpackToTwoGibibytes() throws IOException {
        upload(jar("fullest", 2047, false)).expect(201);

        assertThat(upload(jar("too-full", 2049, false)).problem(422)).contains("mortise.limits.module-unpacked");
    }

    @Test
    void fortyThousandOfOneUsersRunsMayWaitToStartAlsoThroughACrash() {
        small.server.setting("mortise.model.main.timeout", "PT1H").crashAndRestart();
        Map<String, String> request = Map.of(
                "agent", "stretch", "input", small.model.script(Reply.hang()).input(), "sessionId", "busy");
        api.start(request);
        for (int queued = 0; queued < 40_000; queued += 50) {
            Stream.generate(() -> api.postAsync("/api/runs?wait=0", request))
                    .limit(50)
                    .toList()
                    .forEach(answer -> answer.join().expect(202));
        }

        assertThat(api.post("/api/runs?wait=0", request).problem(429)).contains("mortise.limits.backlog");
        small.server.crashAndRestart();
        assertThat(api.post("/api/runs?wait=0", request).header("Retry-After")).isNotEmpty();
        small.as("ann").post("/api/runs?wait=0", request).expect(202);
    }

    private Answer upload(Path jar) throws IOException {
        return api.with("Content-Type", "application/java-archive")
                .send("POST", "/api/modules", BodyPublishers.ofFile(jar));
    }

    /** A module with one tool and a resource of so many mebibytes, which are noise or else zeros. */
    private Path jar(String name, int mebibytes, boolean noise) throws IOException {
        byte[] module = ModuleJar.named(name)
                .sources("public class Heavy { @dev.mortise.api.Tool(\"Nods\") public void heavy() {} }")
                .bytes();
        Path file = folder.resolve(name + ".jar");
        try (var in = new ZipInputStream(new ByteArrayInputStream(module));
                var out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            out.setLevel(noise ? Deflater.NO_COMPRESSION : Deflater.BEST_SPEED);
            for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
                out.putNextEntry(new ZipEntry(entry.getName()));
                in.transferTo(out);
            }
            out.putNextEntry(new ZipEntry("weights.bin"));
            byte[] block = new byte[MIB];
            if (noise) {
                new SplittableRandom(1).nextBytes(block);
            }
            for (int i = 0; i < mebibytes; i++) {
                out.write(block);
            }
        }
        return file;
    }
}
