package dev.mortise.core.catalog.types;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.mortise.core.catalog.types.jackson.JacksonTrees;
import dev.mortise.core.catalog.types.reflect.Annotations;
import java.lang.annotation.Annotation;
import java.math.BigDecimal;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;

/** Writes Jakarta Validation's constraints as JSON Schema, so that the model is told them and they are enforced. */
final class ConstraintSchemas {
    private static final String PACKAGE = "jakarta.validation.constraints";

    private final ObjectNode schema;
    private final Class<?> type;

    ConstraintSchemas(ObjectNode schema, Class<?> type) {
        this.schema = schema;
        this.type = ClassUtils.primitiveToWrapper(type);
    }

    /** @throws IllegalArgumentException for a constraint that a schema cannot state, which would else do nothing */
    void add(Annotation constraint) {
        if (!constraint.annotationType().getPackageName().equals(PACKAGE)) {
            return;
        }
        switch (constraint.annotationType().getSimpleName()) {
            case "List" ->
                Stream.of((Annotation[]) Annotations.member(constraint, "value"))
                        .forEach(this::add);
            case "NotNull" -> {}
            case "NotEmpty" -> size(constraint, 1, Integer.MAX_VALUE);
            case "NotBlank" -> pattern(constraint, "\\S");
            case "Size" -> size(constraint, whole(constraint, "min"), whole(constraint, "max"));
            case "Pattern" -> pattern(constraint, wholeText(constraint));
            case "Email" -> {
                schema.put("format", "email");
                pattern(constraint, "^[^@\\s]+@[^@\\s]+$");
            }
            case "Min" -> bound(constraint, "minimum", value(constraint));
            case "Max" -> bound(constraint, "maximum", value(constraint));
            case "DecimalMin" ->
                bound(constraint, inclusive(constraint) ? "minimum" : "exclusiveMinimum", value(constraint));
            case "DecimalMax" ->
                bound(constraint, inclusive(constraint) ? "maximum" : "exclusiveMaximum", value(constraint));
            case "Positive" -> bound(constraint, "exclusiveMinimum", BigDecimal.ZERO);
            case "PositiveOrZero" -> bound(constraint, "minimum", BigDecimal.ZERO);
            case "Negative" -> bound(constraint, "exclusiveMaximum", BigDecimal.ZERO);
            case "NegativeOrZero" -> bound(constraint, "maximum", BigDecimal.ZERO);
            case "Digits" -> {
                BigDecimal limit = BigDecimal.TEN.pow(whole(constraint, "integer"));
                bound(constraint, "exclusiveMinimum", limit.negate());
                bound(constraint, "exclusiveMaximum", limit);
                bound(constraint, "multipleOf", BigDecimal.ONE.movePointLeft(whole(constraint, "fraction")));
            }
            case "AssertTrue" -> schema.put("const", true);
            case "AssertFalse" -> schema.put("const", false);
            default -> throw unstatable(constraint);
        }
    }

    private void size(Annotation constraint, int least, int most) {
        String unit;
        if (CharSequence.class.isAssignableFrom(type)) {
            unit = "Length";
        } else if (Map.class.isAssignableFrom(type)) {
            unit = "Properties";
        } else if (Collection.class.isAssignableFrom(type) || (type.isArray() && type != byte[].class)) {
            unit = "Items";
        } else {
            throw unstatable(constraint);
        }
        if (least > 0) {
            put("min" + unit, JacksonTrees.NODES.numberNode(least));
        }
        if (most < Integer.MAX_VALUE) {
            put("max" + unit, JacksonTrees.NODES.numberNode(most));
        }
    }

    private void pattern(Annotation constraint, String pattern) {
        if (!CharSequence.class.isAssignableFrom(type)) {
            throw unstatable(constraint);
        }
        put("pattern", JacksonTrees.NODES.textNode(pattern));
    }

    private void bound(Annotation constraint, String keyword, BigDecimal bound) {
        if (!Number.class.isAssignableFrom(type) && !type.getName().startsWith("java.util.Optional")) {
            throw unstatable(constraint);
        }
        put(keyword, DecimalNode.valueOf(bound));
    }

    /** Two constraints may need the same keyword, and both must hold. */
    private void put(String keyword, JsonNode value) {
        (schema.has(keyword) ? schema.withArrayProperty("allOf").addObject() : schema).set(keyword, value);
    }

    /** A constraint's expression must match all of the text, and a schema's any part of it. */
    private static String wholeText(Annotation pattern) {
        String flags = Stream.of((Object[]) Annotations.member(pattern, "flags"))
                .map(flag -> switch (flag.toString()) {
                    case "CASE_INSENSITIVE" -> "i";
                    case "UNICODE_CASE" -> "u";
                    case "DOTALL" -> "s";
                    default -> throw new IllegalArgumentException("a schema cannot state the @Pattern flag " + flag);
                })
                .collect(Collectors.joining());
        return "^(?" + flags + ":" + Annotations.member(pattern, "regexp") + ")$";
    }

    private static BigDecimal value(Annotation constraint) {
        return new BigDecimal(Annotations.member(constraint, "value").toString());
    }

    private static int whole(Annotation constraint, String member) {
        return (Integer) Annotations.member(constraint, member);
    }

    private static boolean inclusive(Annotation constraint) {
        return (Boolean) Annotations.member(constraint, "inclusive");
    }

    private IllegalArgumentException unstatable(Annotation constraint) {
        return new IllegalArgumentException("a schema cannot state @"
                + constraint.annotationType().getSimpleName() + " for a " + type.getSimpleName()
                + "; remove it, and check the value in code");
    }
}
