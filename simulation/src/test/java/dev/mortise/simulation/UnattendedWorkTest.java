package dev.mortise.simulation;

import static dev.mortise.core.rig.Rig.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.Agent;
import dev.mortise.api.EventReceiver;
import dev.mortise.api.Failure;
import dev.mortise.api.IncomingMessage;
import dev.mortise.api.Model;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Run;
import dev.mortise.api.RunEvent;
import dev.mortise.api.ToolSpec;
import dev.mortise.api.Trigger;
import dev.mortise.api.TriggerInput;
import dev.mortise.core.catalog.Catalog;
import dev.mortise.core.rig.Definitions;
import dev.mortise.core.rig.Deployment;
import dev.mortise.core.rig.Rig;
import dev.mortise.core.rig.Script;
import dev.mortise.core.rig.TestStore;
import dev.mortise.core.service.data.Page;
import dev.mortise.core.service.data.RunFilter;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Schedules, messages, deliveries and attached files, under crashes, failed commits and upgrades that a seed chooses. */
class UnattendedWorkTest {
    private static final Duration HOUR = Duration.ofHours(1);

    @TempDir
    Path folder;

    private final Set<String> delivered = ConcurrentHashMap.newKeySet();

    static LongStream seeds() {
        return LongStream.range(0, 6);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void eachTimeAndEachMessageHasOneRunAndEachEndIsDelivered(long seed) {
        var random = new Random(seed);
        try (var rig = new Rig(() -> new TestStore(seed % 3 == 2 ? Deployment.CLUSTER : Deployment.SERVER, folder))) {
            rig.install(version(0));
            Instant first = next(rig);
            Set<String> sent = new TreeSet<>();
            int hours = 0;
            for (int action = 1; action <= 40; action++) {
                switch (random.nextInt(6)) {
                    case 0 -> rig.crash();
                    case 1 -> rig.store().failAt(1 + random.nextInt(4), random.nextBoolean());
                    case 2 -> rig.install(version(action));
                    case 3 -> {
                        hours++;
                        rig.pass(HOUR);
                    }
                    default -> {
                        String id = "message " + random.nextInt(8);
                        sent.add(id);
                        offer(rig, id);
                    }
                }
                if (rig.store().isDown()) {
                    rig.crash();
                }
            }
            rig.crash();
            List<Instant> dues = IntStream.range(0, hours)
                    .mapToObj(n -> first.plus(HOUR.multipliedBy(n)))
                    .toList();
            eventually(() -> {
                rig.pass(Duration.ofSeconds(2));
                return sent.stream().allMatch(id -> offer(rig, id))
                        && next(rig).equals(first.plus(HOUR.multipliedBy(dues.size())))
                        && runs(rig, RunFilter.ALL).stream().allMatch(run -> delivered.contains(run.id()));
            });

            assertThat(runs(rig, RunFilter.ofTrigger("tick")))
                    .map(run -> run.trigger().orElseThrow().due().orElseThrow())
                    .containsExactlyInAnyOrderElementsOf(dues);
            assertThat(runs(rig, RunFilter.ofTrigger("mail")))
                    .map(Run::sessionId)
                    .containsExactlyInAnyOrderElementsOf(sent);
            // A step that many crashes in a row find under way is given up, as their suspect.
            assertThat(runs(rig, RunFilter.ALL))
                    .filteredOn(run -> run.error()
                            .filter(error -> error.code().equals("crashed"))
                            .isEmpty())
                    .isNotEmpty()
                    .allSatisfy(run -> assertThat(run.files())
                            .singleElement()
                            .satisfies(file ->
                                    assertThat(rig.runs().open(file.id())).hasContent(run.id())));
        }
    }

    /** The versions share an id, so that none has to be kept for the runs that are pinned to it. */
    private Catalog version(int number) {
        Model model = (request, context) -> request.messages().size() == 1
                ? ModelResponse.calling(Script.call("report", "it"))
                : ModelResponse.of("Done.");
        var module = new Definitions("office", "1")
                .model("main", model)
                .tool(
                        ToolSpec.named("report").idempotent(true),
                        (label, context) -> context.attach(
                                        "report.txt",
                                        "text/plain",
                                        context.runId().getBytes(UTF_8))
                                .name())
                .agent(Agent.named("office")
                        .tools("report")
                        .triggers(
                                Trigger.every("tick", HOUR, "Go, " + number).ifMissed(Trigger.IfMissed.ALL),
                                Trigger.webhook("mail", "mail.secret")
                                        .mapping(message -> Optional.of(
                                                TriggerInput.of("Read").inSession(message.text())))))
                .bean("listener", null, new EventReceiver() {
                    @Override
                    public Set<String> events() {
                        return Set.of("run.ended");
                    }

                    @Override
                    public void receive(RunEvent event, Run run) {
                        delivered.add(run.id());
                    }
                });
        return Catalog.of(List.of(module.contribution()), List.of());
    }

    private static boolean offer(Rig rig, String id) {
        try {
            return rig.services()
                    .incomingMessages()
                    .ofTrusted("mail", id, new IncomingMessage(id.getBytes(UTF_8), Map.of()))
                    .isPresent();
        } catch (Failure failure) {
            assertThat(failure.isRetryable()).as(failure.getMessage()).isTrue();
            return false;
        }
    }

    private static Instant next(Rig rig) {
        return Instant.parse(rig.services().triggers(Rig.ADMIN).describe("tick").getString("next"));
    }

    private static List<Run> runs(Rig rig, RunFilter filter) {
        return rig.queries().runs(filter, Page.Request.first(999)).items();
    }
}
