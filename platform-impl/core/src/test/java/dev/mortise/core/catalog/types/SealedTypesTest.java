package dev.mortise.core.catalog.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonTypeName;
import dev.mortise.core.catalog.types.jackson.JacksonTrees;
import jakarta.json.JsonValue;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class SealedTypesTest {
    private final Mapping mapping = new Mapping();

    sealed interface Payment {}

    record Card(int digits, BigDecimal amount) implements Payment {}

    @JsonTypeName("cash")
    record Cash() implements Payment {}

    sealed interface Filter {}

    sealed interface Group extends Filter {}

    record All(List<Filter> of) implements Group {}

    record Not(Optional<Filter> filter) implements Group {}

    record Is(String type) implements Filter {}

    sealed interface Outcome<T> {}

    record Found<T>(T value) implements Outcome<T> {}

    record Missing<T>(String why) implements Outcome<T> {}

    record Lookup(Outcome<Payment> outcome) {}

    sealed interface Open {}

    non-sealed interface Anything extends Open {}

    sealed interface Clash {
        record Same() implements Clash {}

        @JsonTypeName("Same")
        record Other() implements Clash {}
    }

    private static JsonValue json(String text) {
        return JacksonTrees.parse(text.replace('\'', '"'));
    }

    private List<String> violations(Class<?> type, JsonValue value) {
        return Schema.of(mapping.schemaOf(type)).violations(value);
    }

    private void assertRoundTrip(Class<?> type, Object value, String written) {
        assertThat(mapping.toJson(value)).isEqualTo(json(written));
        assertThat(violations(type, json(written))).isEmpty();
        assertThat(mapping.fromModel(json(written), type)).isEqualTo(value);
        assertThat(mapping.fromJson(json(written), type)).isEqualTo(value);
    }

    @Test
    void eachRecordIsAnAlternativeThatNamesItself() {
        assertThat(mapping.schemaOf(Payment.class)).isEqualTo(json("""
                {'anyOf':[
                  {'type':'object','properties':{'type':{'type':'string','enum':['Card']},
                     'digits':{'type':'integer'},'amount':{'type':'number'}},
                   'required':['type','digits','amount'],'additionalProperties':false},
                  {'type':'object','properties':{'type':{'type':'string','enum':['cash']}},
                   'required':['type'],'additionalProperties':false}]}"""));
        assertRoundTrip(Payment.class, new Cash(), "{'type':'cash'}");
        assertRoundTrip(Payment.class, new Card(4, new BigDecimal("1.10")), "{'digits':4,'amount':1.10,'type':'Card'}");
    }

    @Test
    void theNameIsWrittenWhereverTheValueIs() {
        assertThat(mapping.toJson(Map.of("all", List.of(Optional.of(new Cash())))))
                .isEqualTo(json("{'all':[{'type':'cash'}]}"));
    }

    @Test
    void nestedAndRecursiveTypesWorkAndAComponentKeepsItsName() {
        assertRoundTrip(
                Filter.class,
                new All(List.of(new Not(Optional.of(new Is("bug"))), new Not(Optional.empty()))),
                "{'kind':'All','of':[{'kind':'Not','filter':{'kind':'Is','type':'bug'}},{'kind':'Not','filter':null}]}");
        assertThat(violations(Group.class, json("{'kind':'Is','type':'bug'}"))).isNotEmpty();
    }

    @Test
    void typeArgumentsReachTheRecords() {
        assertRoundTrip(
                Lookup.class,
                new Lookup(new Found<>(new Cash())),
                "{'outcome':{'type':'Found','value':{'type':'cash'}}}");
        assertThat(violations(Lookup.class, json("{'outcome':{'type':'Found','value':1}}")))
                .isNotEmpty();
    }

    @Test
    void aRecordThatIsAskedForByItsOwnTypeNeedsNoName() {
        JsonValue plain = json("{'digits':4,'amount':1}");

        assertThat(violations(Card.class, plain)).isEmpty();
        assertThat(mapping.fromModel(plain, Card.class)).isEqualTo(new Card(4, BigDecimal.ONE));
        assertThat(mapping.fromJson(json("{}"), Cash.class)).isEqualTo(new Cash());
    }

    @Test
    void aFractionBeforeTheNameIsNotCut() {
        assertThatThrownBy(() -> mapping.fromJson(json("{'digits':4.5,'amount':1,'type':'Card'}"), Payment.class))
                .hasMessageContaining("4.5");
        assertThatThrownBy(() -> mapping.fromJson(json("{'digits':4.5,'amount':1}"), Card.class))
                .hasMessageContaining("4.5");
    }

    @Test
    void aModelIsToldWhatIsWrongWithTheAlternativeThatItNamed() {
        assertThat(violations(Payment.class, json("{'type':'Card','digits':4}")))
                .containsExactly("'amount' is missing.");
        assertThat(violations(Payment.class, json("{'type':'Cheque'}")))
                .anyMatch(told -> told.contains("Card"))
                .anyMatch(told -> told.contains("cash"));
    }

    @Test
    void aTypeWhoseValuesCannotBeToldApartIsRefused() {
        assertThatThrownBy(() -> mapping.schemaOf(Open.class)).hasMessageContaining("Open cannot be read from JSON");
        assertThatThrownBy(() -> mapping.schemaOf(Clash.class)).hasMessageContaining("@JsonTypeName");
    }
}
