package dev.mortise.jms;

import dev.mortise.api.Failure;
import dev.mortise.api.IncomingMessage;
import dev.mortise.spi.MessageBroker;
import jakarta.jms.Connection;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageConsumer;
import jakarta.jms.Session;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.logging.Logger;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;
import org.jspecify.annotations.Nullable;

/** Takes one queue's messages in order, each in a transaction that commits once the message has its run. */
final class QueueReader implements MessageBroker.Subscription {
    private static final Logger LOG = Logger.getLogger(QueueReader.class.getName());
    private static final long PAUSE_MILLIS = 1000;

    private final Supplier<ActiveMQConnectionFactory> factories;
    private final String queue;
    private final JmsMessages messages;
    private final MessageBroker.Receiver receiver;
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile @Nullable String problem = "It is connecting to the broker.";

    private QueueReader(
            Supplier<ActiveMQConnectionFactory> factories,
            String queue,
            JmsMessages messages,
            MessageBroker.Receiver receiver) {
        this.factories = factories;
        this.queue = queue;
        this.messages = messages;
        this.receiver = receiver;
    }

    static QueueReader start(
            Supplier<ActiveMQConnectionFactory> factories,
            String queue,
            JmsMessages messages,
            MessageBroker.Receiver receiver) {
        var reader = new QueueReader(factories, queue, messages, receiver);
        var thread = new Thread(reader::readUntilClosed, "mortise-jms-" + queue);
        thread.setDaemon(true);
        thread.start();
        return reader;
    }

    @Override
    public Optional<String> problem() {
        return Optional.ofNullable(problem);
    }

    @Override
    public void close() {
        closed.countDown();
    }

    private void readUntilClosed() {
        do {
            try (ActiveMQConnectionFactory factory = factories.get();
                    Connection connection = factory.createConnection()) {
                read(connection);
            } catch (JMSException | RuntimeException | Error e) {
                // A URL may hold a password.
                report("The broker cannot be read from: "
                        + String.valueOf(e.getMessage()).replaceAll("(?i)(password=)[^&;\\s]*", "$1…"));
            }
        } while (pause());
    }

    private void read(Connection connection) throws JMSException {
        Session session = connection.createSession(Session.SESSION_TRANSACTED);
        MessageConsumer consumer = session.createConsumer(session.createQueue(queue));
        connection.start();
        while (closed.getCount() > 0) {
            problem = null;
            Message message = consumer.receive(PAUSE_MILLIS);
            if (message != null && isTaken(message)) {
                session.commit();
            } else if (message != null) {
                session.rollback();
            }
        }
    }

    /** While the server is busy the message is held, since the broker would count each return towards its dead letters. */
    private boolean isTaken(Message message) throws JMSException {
        try {
            IncomingMessage content = messages.read(message);
            return offer(JmsMessages.idOf(message), content);
        } catch (Failure unreadable) {
            LOG.warning("The message " + message.getJMSMessageID() + " of the queue " + queue
                    + " goes back to the broker. " + unreadable.getMessage());
            return false;
        }
    }

    private boolean offer(String id, IncomingMessage content) {
        do {
            try {
                receiver.receive(id, content);
                return true;
            } catch (Failure failure) {
                if (!failure.isRetryable()) {
                    throw failure;
                }
                problem = failure.getMessage();
            }
        } while (pause());
        return false;
    }

    private void report(String trouble) {
        if (!trouble.equals(problem)) {
            LOG.warning(() -> "The queue " + queue + " waits. " + trouble);
        }
        problem = trouble;
    }

    /** Says whether to go on. */
    private boolean pause() {
        try {
            return !closed.await(PAUSE_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            close();
            return false;
        }
    }
}
