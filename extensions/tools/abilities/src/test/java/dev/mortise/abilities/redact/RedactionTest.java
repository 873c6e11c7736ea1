package dev.mortise.abilities.redact;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.abilities.Bench;
import dev.mortise.api.Run;
import dev.mortise.testing.TestServer;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class RedactionTest {
    private static final Redactor ALL = new Redactor(List.of(PersonalDataKind.values()), Redactor.Placeholder.PLAIN);

    @RegisterExtension
    final TestServer server = Bench.server(Redaction.class);

    @Test
    void inputResultsAndRepliesAreRedacted() {
        server.model()
                .calls("mirror", Map.of("value", Map.of("a@example.com", List.of(13812345678L, 7, "b@example.com"))))
                .calls("echo", Map.of("text", "c@example.com", "times", 1))
                .says("Call 138-1234-5678.");
        Run run = Bench.run(server, "I am ann@example.com");

        assertThat(run.text()).isEqualTo("Call [phone].");
        assertThat(Bench.lastRequest(server).messages().get(0).text()).isEqualTo("I am [email]");
        assertThat(server.model().toolResults())
                .containsExactly("{\"[email]\":[\"[phone]\",7,\"[email]\"]}", "[email]");
        assertThat(server.events(run))
                .noneMatch(event -> event.data().toString().matches(".*(ann@|1234-5678).*"));
    }

    @Test
    void aTeamsOwnPatternsLeavePlaceholdersAloneAndAWrongOneIsNamed() {
        server.setting("mortise.abilities.redact.pattern.room", "\\d*")
                .setting("mortise.agent.subject.redact.reveal-to", "echo")
                .setting("mortise.agent.other.redact.pattern.badge", "(");
        server.model().says("[room 1], and then 7");

        assertThat(Bench.run(server, "Room １２ or 12").text()).isEqualTo("[room 1], and then [room 2]");
        assertThat(Bench.messages(server)).contains("Room [room 1] or [room 1]");
        assertThat(server.run("other", "Hi").error().orElseThrow().message())
                .contains("mortise.agent.other.redact.pattern.badge must be");
    }

    @Test
    void onlyTheChosenKindsAreRedactedAndAnUnknownKindFailsTheRun() {
        server.setting("mortise.agent.subject.redact.kinds", "Phone")
                .setting("mortise.agent.other.redact.kinds", "mail");
        server.model().says("a@example.com 13812345678");

        assertThat(Bench.run(server, "Hi").text()).isEqualTo("a@example.com [phone]");
        assertThat(server.run("other", "Hi").error().orElseThrow().message())
                .contains("mortise.agent.other.redact.kinds must be");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "Mail 'Ann.O'Neil+x@mail.example.co.uk'. | Mail '[email]'.",
                "邮箱是zhang@example.cn谢谢 | 邮箱是[email]谢谢",
                "电话13812345678，座机010-12345678。 | 电话[phone]，座机[phone]。",
                "手机：＋８６ １３８ １２３４ ５６７８！ | 手机：[phone]！",
                "(415) 555-0132, 415.555.0132 or +44 20 7946 0958 | [phone], [phone] or [phone]",
                "身份证号11010519491231002X。 | 身份证号[id]。",
                "SSN 078-05-1120. | SSN [id].",
                "4111 1111 1111 1111 12/27 | [card] 12/27",
                "Order 2024 4111-1111-1111-1111 | Order 2024 [card]",
                "卡号6212345678901232 | 卡号[card]",
                "GB82 WEST 1234 5698 7654 32 is mine | [iban] is mine"
            })
    void personalDataIsReplacedByItsKind(String text, String redacted) {
        assertThat(ALL.clean(text)).isEqualTo(redacted);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-12-25 10:30:00",
                "at 1766700000000",
                "0.13812345678",
                "4111 1111 1111 1112",
                "v1.2.3 @ann",
                "ORD13812345678",
                "550e8400-0123-4567-8901-a46655440000",
                "价格：１２３４５元，共 1,234,567.89",
                "192.168.100.200",
                "AB12 is the code for this thing"
            })
    void otherNumbersStay(String text) {
        assertThat(ALL.clean(text)).isEqualTo(text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "a", "a.", "a@", "+1 ("})
    void longRunsOfNearMatchesPassWhole(String piece) {
        String text = piece.repeat(200_000);

        assertThat(ALL.clean(text).equals(text)).isTrue();
    }

    static Stream<Arguments> json() {
        return Stream.of(
                Arguments.of("{\"a\":\"Card:\\n4111 1111 1111 1111\"}", "{\"a\":\"Card:\\n[card]\"}"),
                Arguments.of("{\"a\":\"To:\\tann@example.org\\r\\n\"}", "{\"a\":\"To:\\t[email]\\r\\n\"}"),
                Arguments.of(
                        "{\"a\":\"\\u7535\\u8bdd13812345678, ann\\u0040example.org\"}",
                        "{\"a\":\"电话[phone], [email]\"}"),
                Arguments.of("```json\n{\"phone\": 13812345678}\n```", "```json\n{\"phone\":\"[phone]\"}\n```"),
                Arguments.of(
                        "[log] {\"a\":\"{\\\"n\\\":13812345678}\"} {\"b\": 1}",
                        "[log] {\"a\":\"{\\\"n\\\":\\\"[phone]\\\"}\"} {\"b\": 1}"),
                Arguments.of("{\"a\":\"ann@example.org\",\"a\":\"x\"}", "{\"a\":\"[email]\",\"a\":\"x\"}"),
                Arguments.of("{\"cut\": \"Card:\\n4111 1111 1111 1111\\nand", "{\"cut\": \"Card:\\n[card]\\nand"),
                Arguments.of("\"To:\\\\nann@example.org\"", "\"To:\\\\n[email]\""),
                Arguments.of("{ \"nothing\" : \"\\u00e9\\n\" }", "{ \"nothing\" : \"\\u00e9\\n\" }"));
    }

    @ParameterizedTest
    @MethodSource("json")
    void dataIsFoundInJsonTextWhichStaysJson(String text, String redacted) {
        assertThat(ALL.clean(text)).isEqualTo(redacted);
    }

    @ParameterizedTest
    @ValueSource(strings = {"[", "{\"", "\\", "\\n", "[]"})
    void longRunsOfBracketsAndEscapesHideNothing(String piece) {
        assertThat(ALL.clean(piece.repeat(100_000) + " ann@example.org")).endsWith(" [email]");
    }

    @Test
    void aMemberAndANetworkAndADelegateAreEachCovered() {
        server.model()
                .says("Noted.")
                .calls("done", Map.of("answer", "Routed."))
                .calls("reader", Map.of("input", "Read."))
                .calls("echo", Map.of("text", "1", "times", 0))
                .says("It is ann@example.org.")
                .says("Done.");

        server.run("team", "I am ann@example.org");
        server.run("discreet-team", "I am ann@example.org");
        Run delegating = server.run("delegating", "Go.");

        assertThat(server.model().requests())
                .hasSize(6)
                .noneMatch(request -> request.messages().toString().contains("ann@"));
        assertThat(server.events(delegating).toString()).doesNotContain("ann@");
    }
}
