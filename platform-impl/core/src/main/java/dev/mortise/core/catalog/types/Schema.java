package dev.mortise.core.catalog.types;

import com.networknt.schema.Error;
import com.networknt.schema.SchemaException;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import com.networknt.schema.path.NodePath;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/** A compiled JSON Schema, of draft 2020-12 unless it names another. It is thread-safe. */
public final class Schema {
    private static final int MOST_VIOLATIONS = 10;
    private static final int LONGEST_VIOLATION = 400;

    /** It fetches nothing: a reference to another document is an error. */
    private static final SchemaRegistry REGISTRY = SchemaRegistry.withDefaultDialect(
            SpecificationVersion.DRAFT_2020_12,
            registry -> registry.schemaCacheEnabled(false)
                    .schemaLoader(loader -> loader.fetchRemoteResources(false))
                    .schemaRegistryConfig(SchemaRegistryConfig.builder()
                            .locale(Locale.ENGLISH)
                            .losslessNarrowing(true)
                            .build()));

    private final com.networknt.schema.Schema compiled;

    private Schema(com.networknt.schema.Schema compiled) {
        this.compiled = compiled;
    }

    /** @throws IllegalArgumentException if it is no schema, or refers to one that it does not contain */
    public static Schema of(JsonObject schema) {
        try {
            var compiled = REGISTRY.getSchema(Trees.toNode(schema));
            compiled.initializeValidators();
            return new Schema(compiled);
        } catch (SchemaException e) {
            throw new IllegalArgumentException("The JSON Schema cannot be used: " + e.getMessage(), e);
        }
    }

    /** The first few ways in which the value does not fit, as sentences for a model or a caller; empty if it fits. */
    public List<String> violations(JsonValue value) {
        List<Error> errors = compiled.validate(Trees.toNode(value));
        return errors.isEmpty()
                ? List.of()
                : errors.stream()
                        .map(error -> StringUtils.abbreviate(sentence(error), LONGEST_VIOLATION))
                        .distinct()
                        .limit(MOST_VIOLATIONS)
                        .toList();
    }

    private static String sentence(Error error) {
        NodePath path = error.getInstanceLocation();
        return switch (String.valueOf(error.getKeyword())) {
            case "required" -> subject(path.append(error.getProperty())) + " is missing.";
            case "additionalProperties" -> subject(path.append(error.getProperty())) + " is not expected.";
            case "type" -> subject(path) + " has the wrong type: " + error.getMessage() + ".";
            default -> subject(path) + " " + error.getMessage() + ".";
        };
    }

    private static String subject(NodePath path) {
        var text = new StringBuilder();
        for (int i = 0; i < path.getNameCount(); i++) {
            Object step = path.getElement(i);
            text.append(step instanceof Integer ? "[" + step + "]" : (i == 0 ? "" : ".") + step);
        }
        return path.getNameCount() == 0 ? "The value" : "'" + text + "'";
    }
}
