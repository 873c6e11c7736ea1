package dev.mortise.core.store.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.api.Message;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Part;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolResult;
import dev.mortise.api.Usage;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.ModelTime;
import dev.mortise.core.machine.fact.Outcome;
import dev.mortise.core.machine.state.StateWrite;
import jakarta.json.JsonValue;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class CodecTest {
    @Property(seed = "17", tries = 300)
    void anyTextAndAnyJsonComeBackAsTheyWent(@ForAll("text") String text, @ForAll("json") JsonValue value) {
        ToolCall call = ToolCall.of(
                        text,
                        Jsons.object()
                                .add(new String(text.getBytes(UTF_8), UTF_8), value)
                                .build())
                .withId(text);
        Message message = Message.of(
                Message.Role.ASSISTANT,
                List.of(
                        Part.opaque("p", text),
                        Part.text(text),
                        call,
                        ToolCall.malformed("t", text),
                        Part.media("image/png", text).withName(text)));
        List<Fact> facts = List.of(
                new Fact.StepFinished(
                        "round0",
                        new Outcome.Replied(
                                ModelResponse.builder(message)
                                        .usage(Usage.of(9007199254740993L, 2, 1, 1))
                                        .build(),
                                true,
                                new ModelTime("main", 12)),
                        List.of(new StateWrite(StateWrite.Operation.SET, text, value, true))),
                new Fact.StepFinished(
                        "round0/call0",
                        new Outcome.Returned(call, ToolResult.error(text).endingTurn(), false),
                        List.of()),
                new Fact.Remembered("round0", text, value),
                new Fact.WaitClosed("w1", value, null, true));

        assertThat(Codec.facts(Codec.FORMAT, Codec.encodeFacts(facts))).isEqualTo(facts);
    }

    @Test
    void halfASurrogatePairInANameLeavesTheFactsReadable() {
        byte[] stored = Codec.encodeFacts(List.of(new Fact.Noted(
                "s", "k", Jsons.object().add("a" + (char) 0xD800, 1).build())));

        assertThat(Codec.facts(Codec.FORMAT, stored))
                .containsExactly(
                        new Fact.Noted("s", "k", Jsons.object().add("a?", 1).build()));
    }

    @Test
    void factsOfANewerFormatAreRefusedWithBothNumbers() {
        assertThatThrownBy(() -> Codec.facts(Codec.FORMAT + 1, "[]".getBytes(UTF_8)))
                .hasMessageContainingAll("format 3", "only up to 2");
    }

    /** Any code unit, U+0000 and half a surrogate pair included. */
    @Provide
    Arbitrary<String> text() {
        return Arbitraries.integers()
                .between(0, 0xFFFF)
                .list()
                .ofMaxSize(12)
                .map(units -> units.stream()
                        .map(unit -> String.valueOf((char) unit.intValue()))
                        .collect(Collectors.joining()));
    }

    @Provide
    Arbitrary<JsonValue> json() {
        Arbitrary<JsonValue> scalars = Arbitraries.oneOf(
                text().<JsonValue>map(Jsons::text),
                Arbitraries.bigDecimals()
                        .between(new BigDecimal("-1e40"), new BigDecimal("1e40"))
                        .ofScale(25)
                        .<JsonValue>map(Jsons.PROVIDER::createValue),
                Arbitraries.longs().<JsonValue>map(Jsons.PROVIDER::createValue),
                Arbitraries.of(JsonValue.TRUE, JsonValue.FALSE, JsonValue.NULL));
        return Arbitraries.recursive(
                () -> scalars,
                inner -> inner.list()
                        .ofMaxSize(3)
                        .map(items -> Jsons.object()
                                .add("items", Jsons.array(items.stream()))
                                .build()),
                0,
                3);
    }
}
