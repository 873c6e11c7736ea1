package dev.mortise.core.catalog.types;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.mortise.core.catalog.types.jackson.JacksonTrees;
import jakarta.json.JsonArray;
import jakarta.json.JsonNumber;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonStructure;
import jakarta.json.JsonValue;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.net.URL;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Currency;
import java.util.Date;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;

/** The schemas of the types that have no parts to describe. */
final class ScalarSchemas {
    private static final Map<Class<?>, ObjectNode> SCHEMAS = new HashMap<>();

    static {
        add(JacksonTrees.NODES.objectNode(), Object.class, JsonValue.class, JsonStructure.class);
        add(typed("object"), JsonObject.class);
        add(typed("array"), JsonArray.class);
        add(typed("boolean"), Boolean.class);
        add(typed("integer"), Byte.class, Short.class, Integer.class, Long.class, BigInteger.class, Year.class);
        add(typed("integer"), OptionalInt.class, OptionalLong.class);
        add(typed("number"), Float.class, Double.class, BigDecimal.class, Number.class);
        add(typed("number"), OptionalDouble.class, JsonNumber.class);
        add(typed("string"), String.class, CharSequence.class, JsonString.class);
        add(typed("string").put("minLength", 1).put("maxLength", 1), Character.class);
        add(typed("string").put("contentEncoding", "base64"), byte[].class);
        add(format("uuid"), UUID.class);
        add(format("uri"), URI.class, URL.class);
        add(format("date"), LocalDate.class);
        add(format("time"), OffsetTime.class);
        add(format("date-time"), Instant.class, OffsetDateTime.class, ZonedDateTime.class, Date.class);
        add(format("duration"), Duration.class, Period.class);
        // JSON Schema's formats for times demand an offset, which these must not have.
        add(like("2030-01-31T14:30:00"), LocalDateTime.class);
        add(like("14:30:00"), LocalTime.class);
        add(like("2030-01"), YearMonth.class);
        add(like("--01-31"), MonthDay.class);
        add(like("Europe/Oslo"), ZoneId.class);
        add(like("+01:00"), ZoneOffset.class);
        add(like("EUR"), Currency.class);
        add(like("en_GB"), Locale.class);
    }

    private ScalarSchemas() {}

    static Optional<ObjectNode> schemaOf(Class<?> type) {
        return Optional.ofNullable(SCHEMAS.get(ClassUtils.primitiveToWrapper(type)))
                .map(ObjectNode::deepCopy);
    }

    static ObjectNode typed(String type) {
        return JacksonTrees.NODES.objectNode().put("type", type);
    }

    private static ObjectNode format(String format) {
        return typed("string").put("format", format);
    }

    private static ObjectNode like(String example) {
        return typed("string").put("description", "Such as " + example);
    }

    private static void add(ObjectNode schema, Class<?>... types) {
        Stream.of(types).forEach(type -> SCHEMAS.put(type, schema));
    }
}
