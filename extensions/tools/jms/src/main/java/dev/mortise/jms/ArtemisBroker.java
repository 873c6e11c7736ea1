package dev.mortise.jms;

import dev.mortise.api.Settings;
import dev.mortise.spi.MessageBroker;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;

/** The broker that {@code mortise.jms.url} names. */
@Singleton
final class ArtemisBroker implements MessageBroker {
    private final Settings settings;
    private final long largestMessage;

    @Inject
    ArtemisBroker(Settings all) {
        settings = all.under("mortise.jms");
        largestMessage = settings.bytes("max-message").orElse(8L << 20);
    }

    @Override
    public Subscription subscribe(String destination, Receiver receiver) {
        return QueueReader.start(this::newFactory, destination, new JmsMessages(largestMessage), receiver);
    }

    /** It fetches no message ahead, so a backlog stays with the broker, where another node can take it. */
    private ActiveMQConnectionFactory newFactory() {
        var factory = new ActiveMQConnectionFactory(
                settings.require("url"),
                settings.get("user").orElse(null),
                settings.get("password").orElse(null));
        factory.setConsumerWindowSize(0);
        factory.setUseGlobalPools(false);
        return factory;
    }
}
