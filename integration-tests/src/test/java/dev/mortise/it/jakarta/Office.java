package dev.mortise.it.jakarta;

import dev.mortise.api.Agent;
import dev.mortise.api.Failure;
import dev.mortise.api.Tool;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSContext;
import jakarta.jms.Queue;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.MimeMessage;
import jakarta.transaction.Transactional;
import javax.sql.DataSource;

/** A module that uses the server's mail session and its JMS provider. */
@ApplicationScoped
public class Office {
    @Resource(lookup = "mail/office")
    Session mail;

    @Resource(lookup = "jms/office")
    ConnectionFactory messaging;

    @Resource(lookup = "jms/letters")
    Queue letters;

    @Resource
    DataSource database;

    @Produces
    Agent agent() {
        return Agent.named("office").model("puppet").tools(Office.class).build();
    }

    @Tool("Sends a mail")
    public void write() throws MessagingException {
        var message = new MimeMessage(mail);
        message.setRecipients(Message.RecipientType.TO, "ann@example.org");
        message.setContent("<p>Your order has shipped.</p>", "text/html");
        Transport.send(message);
    }

    @Tool("Queues a letter")
    @Transactional
    public void queue() {
        send("kept");
    }

    @Tool("Queues a letter, and fails")
    @Transactional
    public void botch() {
        send("rolled back");
        throw Failure.permanent("The letter was refused.");
    }

    @Tool("Takes the next letter")
    public String take() {
        try (JMSContext context = messaging.createContext()) {
            return String.valueOf(context.createConsumer(letters).receiveBody(String.class, 2_000));
        }
    }

    private void send(String text) {
        try (JMSContext context = messaging.createContext()) {
            context.createProducer().send(letters, text);
        }
    }
}
