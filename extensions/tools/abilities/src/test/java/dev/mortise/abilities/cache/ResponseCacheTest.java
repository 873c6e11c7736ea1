package dev.mortise.abilities.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.abilities.Bench;
import dev.mortise.api.Message;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Part;
import dev.mortise.api.Run;
import dev.mortise.api.RunRequest;
import dev.mortise.api.User;
import dev.mortise.testing.TestServer;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class ResponseCacheTest {
    @RegisterExtension
    final TestServer server = Bench.server(ResponseCache.class);

    @Test
    void theSameRequestIsAnsweredFromTheCacheButNeverForAnotherUser() {
        server.model().says("for Ann").says("for Bob").says("for an admin").says("about coffee");
        Bench.run(server, Bench.ANN, "1", "Tea?");
        Run again = Bench.run(server, Bench.ANN, "2", "Tea?");

        assertThat(again.text()).isEqualTo("for Ann");
        assertThat(again.usage().modelCalls()).isZero();
        assertThat(Bench.run(server, Bench.BOB, "1", "Tea?").text()).isEqualTo("for Bob");
        assertThat(Bench.run(server, User.of("ann", User.ADMIN), "3", "Tea?").text())
                .isEqualTo("for an admin");
        assertThat(Bench.run(server, Bench.ANN, "4", "Coffee?").text()).isEqualTo("about coffee");
    }

    @Test
    void aReplyIsNotReusedUnderOtherClaims() {
        server.model().says("for north").says("for south");

        assertThat(Stream.of("north", "south", "north")
                        .map(tenant -> Bench.ANN.withClaims(Map.of("tenant", tenant)))
                        .map(ann -> Bench.run(server, ann, UUID.randomUUID().toString(), "Tea?")
                                .text()))
                .containsExactly("for north", "for south", "for north");
    }

    @Test
    void toolsStillRunWhenTheirCallsComeFromTheCache() {
        server.model().calls("echo", Map.of("text", "a", "times", 1)).says("Done.");
        Bench.run(server, Bench.ANN, "1", "Go");
        Run again = Bench.run(server, Bench.ANN, "2", "Go");

        assertThat(again.text()).isEqualTo("Done.");
        assertThat(again.usage().toolCalls()).isEqualTo(1);
    }

    @Test
    void differentImagesAreDifferentRequests() {
        server.model().says("a cat").says("a dog");

        assertThat(Stream.of("cat", "dog", "cat").map(this::describe)).containsExactly("a cat", "a dog", "a cat");
    }

    @Test
    void repliesExpireAndStayWithinTheSizeLimit() {
        var replies = new CachedReplies(3_500);
        Instant now = Instant.EPOCH.plusSeconds(1);
        Stream.of("a", "b", "b", "c")
                .forEach(name -> replies.put(name, ModelResponse.of(name.repeat(1_000)), "run", now));

        assertThat(Stream.of("a", "b", "c").flatMap(name -> replies.get(name, Instant.EPOCH).stream()))
                .hasSize(2);
        assertThat(Stream.of("a", "b", "c").flatMap(name -> replies.get(name, now).stream()))
                .isEmpty();
    }

    private String describe(String image) {
        Message input = Message.of(
                Message.Role.USER, List.of(Part.text("What is it?"), Part.media("image/png", image.getBytes(UTF_8))));
        return server.run(RunRequest.builder("subject", input).build()).text();
    }

    @Test
    void twoPicturesFromAToolAreTwoRequests() {
        server.model().calls("camera", Map.of()).says("Shut.").says("Open.");

        assertThat(List.of(
                        server.run("subject", "Look.").text(),
                        server.run("subject", "Look.").text()))
                .containsExactly("Shut.", "Open.");
    }
}
