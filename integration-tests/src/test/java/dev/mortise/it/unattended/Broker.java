package dev.mortise.it.unattended;

import static dev.mortise.it.harness.Patience.eventually;

import dev.mortise.it.harness.Server;
import jakarta.jms.JMSContext;
import jakarta.jms.JMSException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Enumeration;
import java.util.function.Function;
import org.apache.activemq.artemis.api.core.QueueConfiguration;
import org.apache.activemq.artemis.api.core.RoutingType;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.config.impl.ConfigurationImpl;
import org.apache.activemq.artemis.core.server.JournalType;
import org.apache.activemq.artemis.core.server.embedded.EmbeddedActiveMQ;
import org.apache.activemq.artemis.core.settings.impl.AddressSettings;
import org.apache.activemq.artemis.jms.client.ActiveMQConnectionFactory;

/** ActiveMQ Artemis in a process of its own, so that it can be killed. */
final class Broker implements AutoCloseable {
    final String url = "tcp://127.0.0.1:" + Server.freePort();
    private final Path folder;
    private Process process;

    Broker(Path folder) {
        this.folder = folder;
    }

    public static void main(String[] arguments) throws Exception {
        var configuration = new ConfigurationImpl()
                .setSecurityEnabled(false)
                .setJMXManagementEnabled(false)
                .setJournalType(JournalType.NIO)
                .setJournalFileSize(1 << 20)
                .setMaxDiskUsage(-1)
                .addAcceptorConfiguration("core", arguments[0])
                .addQueueConfiguration(QueueConfiguration.of("DLQ").setRoutingType(RoutingType.ANYCAST))
                .addAddressSetting(
                        "#",
                        new AddressSettings()
                                .setDeadLetterAddress(SimpleString.of("DLQ"))
                                .setMaxDeliveryAttempts(5));
        new EmbeddedActiveMQ().setConfiguration(configuration).start();
        System.in.read(); // ends with the test's JVM
        System.exit(0);
    }

    Broker start() throws IOException {
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx256m",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Broker.class.getName(),
                        url)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("broker.log").toFile())
                .start();
        eventually().ignoreExceptions().until(() -> count("DLQ") >= 0);
        return this;
    }

    <T> T use(Function<JMSContext, T> work) {
        try (var factory = new ActiveMQConnectionFactory(url);
                JMSContext context = factory.createContext()) {
            return work.apply(context);
        }
    }

    int count(String queue) {
        return use(context -> {
            try {
                Enumeration<?> messages =
                        context.createBrowser(context.createQueue(queue)).getEnumeration();
                return Collections.list(messages).size();
            } catch (JMSException e) {
                throw new IllegalStateException(e);
            }
        });
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
