package dev.mortise.abilities.limit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.abilities.Bench;
import dev.mortise.api.Failure;
import dev.mortise.api.Run;
import dev.mortise.api.RunEvent;
import dev.mortise.api.RunRequest;
import dev.mortise.testing.TestServer;
import jakarta.json.JsonValue;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class UserLimitTest {
    @RegisterExtension
    final TestServer server = Bench.server(UserLimit.class).setting("mortise.abilities.user-limit.calls", "2");

    @Test
    void theLimitHoldsThroughARestartCountsACallOnceAndSparesOtherUsers() {
        server.model().crashes().says("one").says("two").says("Bob's");
        Run first = Bench.run(server, "1");
        server.restart();

        assertThat(server.settled(first).text()).isEqualTo("one");
        assertThat(Bench.run(server, "2").text()).isEqualTo("two");
        assertThat(Bench.run(server, "3").error().orElseThrow().code()).isEqualTo("user_limit");
        assertThat(Bench.run(server, Bench.BOB, "chat", "1").text()).isEqualTo("Bob's");
    }

    @Test
    void runsSideBySideShareOneAllowance() {
        IntStream.range(0, 10).forEach(reply -> server.model().says("yes"));
        List<Run> runs = IntStream.range(0, 10)
                .mapToObj(n -> server.runs().start(RunRequest.of("subject", "Go")))
                .toList();

        assertThat(runs.stream().map(server::settled))
                .filteredOn(run -> run.error().isEmpty())
                .hasSize(2);
    }

    @Test
    void aNewWindowOpensWhenTheLastHasClosed() {
        var allowance = new CallQuota(1, Duration.ofMinutes(1));
        Optional<JsonValue> tally = Optional.of(allowance.take(Optional.empty(), Instant.EPOCH));

        assertThatThrownBy(() -> allowance.take(tally, Instant.ofEpochSecond(59)))
                .hasMessageContaining("again at 1970-01-01T00:01:01Z");
        assertThat(allowance
                        .take(tally, Instant.ofEpochSecond(60))
                        .asJsonObject()
                        .getInt("calls"))
                .isEqualTo(1);
    }

    @Test
    void aForkOfAnUnfinishedRoundIsCounted() {
        server.setting("mortise.abilities.user-limit.calls", "1");
        server.model().fails(Failure.permanent("No."));
        Run failed = Bench.run(server, "Go.");
        List<RunEvent> events = server.events(failed);

        Run fork = server.settled(server.runs()
                .as(Bench.ANN)
                .fork(failed.id(), events.get(events.size() - 1).seq()));

        assertThat(fork.error().orElseThrow().code()).isEqualTo("user_limit");
    }
}
