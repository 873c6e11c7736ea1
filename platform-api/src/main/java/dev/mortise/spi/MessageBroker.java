package dev.mortise.spi;

import dev.mortise.api.Failure;
import dev.mortise.api.IncomingMessage;
import dev.mortise.api.Trigger;
import java.util.Optional;

/** A bean that takes messages from queues, for {@link Trigger#queue}. A server has one at most. */
public interface MessageBroker {
    /** Takes each message of one queue. */
    interface Receiver {
        /**
         * Returns once the message has its run on disk, or has been dropped. Only then may it be acknowledged.
         *
         * @param id the same each time that the message is delivered
         * @throws Failure that is retryable if the same message should be offered again a little later, and otherwise if it is unreadable
         */
        void receive(String id, IncomingMessage message);
    }

    /** Takes messages until it is closed, and connects again by itself. */
    interface Subscription extends AutoCloseable {
        /** Why no message can be taken just now. */
        Optional<String> problem();

        /** It does not wait for the broker. */
        @Override
        void close();
    }

    /** Returns at once, whether or not the broker can be reached. */
    Subscription subscribe(String destination, Receiver receiver);
}
