package dev.mortise.core.catalog.types.jackson;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.JsonParserDelegate;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.function.Function;

/** Reads 2.0 as a whole number, as JSON Schema does, and refuses 2.5, which Jackson would cut to 2. */
final class WholeNumbers extends JsonParserDelegate {
    WholeNumbers(JsonParser parser) {
        super(parser);
    }

    @Override
    public byte getByteValue() throws IOException {
        return exactly(BigDecimal::byteValueExact);
    }

    @Override
    public short getShortValue() throws IOException {
        return exactly(BigDecimal::shortValueExact);
    }

    @Override
    public int getValueAsInt() throws IOException {
        return exactly(BigDecimal::intValueExact);
    }

    @Override
    public long getValueAsLong() throws IOException {
        return exactly(BigDecimal::longValueExact);
    }

    @Override
    public BigInteger getBigIntegerValue() throws IOException {
        return hasToken(JsonToken.VALUE_NUMBER_INT)
                ? super.getBigIntegerValue()
                : exactly(BigDecimal::toBigIntegerExact);
    }

    private <T> T exactly(Function<BigDecimal, T> conversion) throws IOException {
        BigDecimal number = getDecimalValue();
        streamReadConstraints().validateBigIntegerScale(number.scale());
        try {
            return conversion.apply(number);
        } catch (ArithmeticException e) {
            throw new JsonParseException(this, getText() + " is not a whole number in the range of its type", e);
        }
    }
}
