package dev.mortise.jms;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.mortise.api.Failure;
import dev.mortise.api.IncomingMessage;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.TextMessage;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.activemq.artemis.jms.client.ActiveMQMessage;

/** Reads text and bytes messages. No other kind is read, so nothing is ever deserialized. */
record JmsMessages(long largest) {
    private static final String LARGE_SIZE = "_AMQ_LARGE_SIZE";

    /** A producer can turn ids off, and then its message is known by the number that the broker gave it. */
    static String idOf(Message message) throws JMSException {
        return requireNonNullElse(
                message.getJMSMessageID(),
                message.getJMSTimestamp() + " "
                        + ((ActiveMQMessage) message).getCoreMessage().getMessageID());
    }

    /** @throws Failure if it cannot be read */
    IncomingMessage read(Message message) throws JMSException {
        if (message.propertyExists(LARGE_SIZE)) {
            requireWithinLimit(message.getLongProperty(LARGE_SIZE));
        }
        byte[] body = bodyOf(message);
        requireWithinLimit(body.length);
        Map<String, String> properties = new HashMap<>();
        for (Enumeration<?> names = message.getPropertyNames(); names.hasMoreElements(); ) {
            String name = String.valueOf(names.nextElement());
            properties.put(name, String.valueOf(message.getObjectProperty(name)));
        }
        Optional.ofNullable(message.getJMSCorrelationID()).ifPresent(id -> properties.put("JMSCorrelationID", id));
        return new IncomingMessage(body, properties);
    }

    private static byte[] bodyOf(Message message) throws JMSException {
        if (message instanceof TextMessage text) {
            return requireNonNullElse(text.getText(), "").getBytes(UTF_8);
        } else if (message instanceof BytesMessage bytes) {
            return requireNonNullElse(bytes.getBody(byte[].class), new byte[0]);
        }
        throw Failure.permanent(Failure.INVALID, "It is neither a text message nor a bytes message.");
    }

    private void requireWithinLimit(long size) {
        if (size > largest) {
            throw Failure.permanent(
                    Failure.INVALID,
                    "It is larger than " + largest + " bytes, the limit that mortise.jms.max-message sets.");
        }
    }
}
