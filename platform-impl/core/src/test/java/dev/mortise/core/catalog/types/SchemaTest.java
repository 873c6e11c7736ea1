package dev.mortise.core.catalog.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.core.catalog.types.jackson.JacksonTrees;
import jakarta.json.JsonValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchemaTest {
    private static Schema schema(String json) {
        return Schema.of(JacksonTrees.parse(json).asJsonObject());
    }

    @Test
    void namesThePathOfEachViolation() {
        Schema schema = schema("""
                {"type":"object","required":["city"],"additionalProperties":false,"properties":{"city":{},
                 "stops":{"items":{"properties":{"days":{"type":"integer","minimum":1}}}}}}""");

        assertThat(schema.violations(
                        JacksonTrees.parse("{\"town\":1,\"stops\":[{\"days\":0},{\"days\":\"2\"},{\"days\":2.0}]}")))
                .containsExactlyInAnyOrder(
                        "'city' is missing.",
                        "'town' is not expected.",
                        "'stops[0].days' must have a minimum value of 1.",
                        "'stops[1].days' has the wrong type: string found, integer expected.");
    }

    @Test
    void reportsOnlyTheFirstFewViolations() {
        JsonValue numbers = new Mapping().toJson(new int[1000]);

        assertThat(schema("{\"items\":{\"type\":\"string\"}}").violations(numbers))
                .hasSize(10);
    }

    @Test
    void understandsAnOlderDraft() {
        Schema schema = schema("{\"$schema\":\"http://json-schema.org/draft-07/schema#\",\"type\":\"string\"}");

        assertThat(schema.violations(JsonValue.TRUE))
                .containsExactly("The value has the wrong type: boolean found, string expected.");
    }

    @Test
    void refusesAReferenceToAnotherDocument(@TempDir Path folder) throws IOException {
        Path other = Files.writeString(folder.resolve("other.json"), "{}");

        assertThatThrownBy(() -> schema("{\"$ref\":\"" + other.toUri() + "\"}"))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("other.json");
    }
}
