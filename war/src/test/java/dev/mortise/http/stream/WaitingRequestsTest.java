package dev.mortise.http.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.api.Settings;
import dev.mortise.api.User;
import dev.mortise.http.problem.HttpProblem;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WaitingRequestsTest {
    private static final User ANN = User.of("ann");

    private static AsyncResponseWriter responseOn(FakeConnection client) {
        return new AsyncResponseWriter(client.context, true, new OutputBudget(1 << 20), Runnable::run, new Heartbeat());
    }

    @ParameterizedTest
    @CsvSource({"256, 256, 24", "1024, 256, 192", "4096, 256, 1344", "65536, 512, 6144"})
    void oneUsersShareFollowsFromTheOpenFilesAndTheHeap(long files, long heapMebibytes, long share) {
        var waiting = new WaitingRequests(Settings.of(Map.of()), heapMebibytes << 20, files);
        AsyncResponseWriter response = responseOn(new FakeConnection());

        assertThat(Stream.generate(() -> waiting.tryAdmit(ANN, response))
                        .takeWhile(Optional::isPresent)
                        .count())
                .isEqualTo(share);
        assertThat(waiting.tryAdmit(User.of("bob"), response)).isPresent();
    }

    @Test
    void aPlaceIsFreeAgainOnceItsClientHasGone() {
        var waiting = new WaitingRequests(Settings.of(Map.of("mortise.limits.waiting-requests", "1")), 1 << 30, 1024);
        var client = new FakeConnection();
        AsyncResponseWriter first = responseOn(client);
        waiting.admit(ANN, first);
        first.beginStream();

        assertThatThrownBy(() -> waiting.admit(ANN, responseOn(new FakeConnection())))
                .isInstanceOfSatisfying(
                        HttpProblem.class,
                        problem -> assertThat(problem.headers()).containsKey("Retry-After"))
                .hasMessageContaining("mortise.limits.waiting-requests allows 1");

        client.drop();
        assertThat(waiting.tryAdmit(ANN, responseOn(new FakeConnection()))).isPresent();
    }
}
