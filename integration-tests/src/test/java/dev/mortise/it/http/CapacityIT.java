package dev.mortise.it.http;

import static dev.mortise.it.harness.Patience.eventually;
import static dev.mortise.it.http.Desk.ADMIN;
import static dev.mortise.it.http.Desk.script;
import static dev.mortise.scripted.Reply.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.it.harness.Answer;
import dev.mortise.it.harness.Shared;
import dev.mortise.scripted.Script;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("long")
class CapacityIT {
    private static final int CONNECTIONS = 2_000;

    @Test
    void twoThousandCallersWaitAtOnce() {
        var release = new CountDownLatch(1);
        Script script = Shared.model().script(say("Together.").after(release));
        List<CompletableFuture<Answer>> answers = new ArrayList<>();

        while (answers.size() < CONNECTIONS) {
            // In waves, since a burst larger than the kernel's backlog only tests the client's patience.
            IntStream.range(0, 250)
                    .forEach(i -> answers.add(
                            ADMIN.postAsync("/api/runs?wait=170", Map.of("agent", "desk", "input", script.input()))));
            eventually().until(() -> script.requests().size() == answers.size());
        }

        assertThat(answers).noneMatch(CompletableFuture::isDone);
        assertThat(ADMIN.run("desk", script(say("Me too."))).getString("output"))
                .isEqualTo("Me too.");
        release.countDown();
        assertThat(answers.stream().map(answer -> answer.join().expect(200).getString("output")))
                .containsOnly("Together.");
    }
}
