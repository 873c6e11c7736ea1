package dev.mortise.core.catalog.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.api.Param;
import dev.mortise.core.catalog.types.jackson.JacksonTrees;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import jakarta.json.bind.annotation.JsonbProperty;
import jakarta.json.bind.annotation.JsonbTransient;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MappingTest {
    private final Mapping mapping = new Mapping();

    record Payment(long id, BigDecimal amount, float rate, Instant at, Duration took, Optional<String> note) {}

    record Renamed(
            @Param(name = "city_name", value = "The city") String city,
            @JsonbProperty("zip") String postcode,
            @JsonbTransient String secret) {}

    record Envelope(JsonObject body, JsonValue any) {}

    record Order(List<Line> lines) {}

    record Line(int count) {}

    static final class Login {
        private final String user;
        private final String password;

        Login(String user, String password) {
            this.user = user;
            this.password = password;
        }

        public String getUser() {
            return user;
        }

        @Override
        public String toString() {
            return user + ":" + password;
        }
    }

    public static class Prefixed {
        public transient String cache;
        private String mTitle;

        public String getTitle() {
            return mTitle;
        }

        public void setTitle(String title) {
            mTitle = title;
        }

        public void setListener(Runnable listener) {
            listener.run();
        }
    }

    @Test
    void keepsEveryDigitAndWritesTimesAsIso8601() {
        var payment = new Payment(
                9007199254740993L,
                new BigDecimal("10.10"),
                0.1f,
                Instant.EPOCH,
                Duration.ofMinutes(2),
                Optional.of("苏州"));

        JsonValue json = mapping.toJson(payment);

        assertThat(json)
                .hasToString("{\"id\":9007199254740993,\"amount\":10.10,\"rate\":0.1,"
                        + "\"at\":\"1970-01-01T00:00:00Z\",\"took\":\"PT2M\",\"note\":\"苏州\"}");
        assertThat(mapping.fromJson(json, Payment.class)).isEqualTo(payment);
    }

    @Test
    void keepsTheOffsetOfATime() {
        var time = OffsetDateTime.parse("2030-01-31T14:30+08:00");

        assertThat(mapping.fromJson(mapping.toJson(time), OffsetDateTime.class)).isEqualTo(time);
    }

    @Test
    void passesNestedJsonThroughUnchanged() {
        JsonValue json = JacksonTrees.parse(
                "{\"body\":{\"n\":123456789012345678901234567890,\"d\":0.10000000000000000001},\"any\":null}");

        assertThat(mapping.toJson(mapping.fromJson(json, Envelope.class))).isEqualTo(json);
    }

    @Test
    void usesTheNamesThatAnnotationsGive() {
        JsonValue json = mapping.toJson(new Renamed("Oslo", "0150", "swordfish"));

        assertThat(json).hasToString("{\"city_name\":\"Oslo\",\"zip\":\"0150\"}");
        assertThat(mapping.fromJson(json, Renamed.class)).isEqualTo(new Renamed("Oslo", "0150", null));
        assertThat(mapping.schemaOf(Renamed.class)).isEqualTo(JacksonTrees.parse("""
                {"type":"object","properties":{"city_name":{"type":"string","description":"The city"},
                 "zip":{"type":"string"}},"required":["city_name","zip"],"additionalProperties":false}"""));
    }

    @ParameterizedTest
    @ValueSource(
            classes = {byte.class, Short.class, int.class, Integer.class, long.class, Long.class, BigInteger.class})
    void readsAWholeNumberButNeverCutsAFraction(Class<?> type) {
        assertThat(mapping.fromJson(JacksonTrees.parse("2.0"), type)).hasToString("2");
        assertThatThrownBy(() -> mapping.fromJson(JacksonTrees.parse("2.5"), type))
                .hasMessageContaining("2.5");
    }

    @Test
    void namesThePlaceOfAValueThatDoesNotFit() {
        assertThatThrownBy(
                        () -> mapping.fromJson(JacksonTrees.parse("{\"lines\":[{\"count\":9999999999}]}"), Order.class))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("not a valid Order at 'lines[0].count'");
    }

    @Test
    void refusesARecordThatLacksANumber() {
        assertThatThrownBy(() -> mapping.fromJson(JacksonTrees.parse("{}"), Line.class))
                .hasMessageContaining("'count'");
    }

    @Test
    void readsAClassByItsConstructorAndWritesOnlyWhatHasAGetter() {
        Object login =
                mapping.fromJson(JacksonTrees.parse("{\"user\":\"ada\",\"password\":\"swordfish\"}"), Login.class);

        assertThat(login).hasToString("ada:swordfish");
        assertThat(mapping.toJson(login)).hasToString("{\"user\":\"ada\"}");
    }

    @Test
    void offersWhatHasBothAccessorsOrAFieldAndNoOtherSetter() {
        assertThat(mapping.schemaOf(Prefixed.class).getJsonObject("properties")).containsOnlyKeys("title");
    }

    @Test
    void neverReturnsNull() {
        assertThatThrownBy(() -> mapping.fromJson(JsonValue.NULL, String.class)).hasMessageContaining("it is null");
    }

    @Test
    void refusesAValueThatContainsItself() {
        var cycle = new ArrayList<Object>();
        cycle.add(cycle);

        assertThatThrownBy(() -> mapping.toJson(cycle))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("cannot be written as JSON");
    }
}
