package dev.mortise.it.jakarta;

import dev.mortise.api.Agent;
import dev.mortise.api.Failure;
import dev.mortise.api.Tool;
import jakarta.annotation.Resource;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.jms.Connection;
import jakarta.jms.ConnectionFactory;
import jakarta.jms.JMSException;
import jakarta.jms.Queue;
import jakarta.jms.TextMessage;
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

    /** It holds the receipts, so each transaction has two resources. */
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
    public void queue() throws JMSException {
        send("kept");
    }

    @Tool("Queues a letter, and fails")
    @Transactional
    public void botch() throws JMSException {
        send("rolled back");
        throw Failure.permanent("The letter was refused.");
    }

    @Tool("Takes the next letter")
    public String take() throws JMSException {
        try (Connection connection = messaging.createConnection()) {
            connection.start();
            var letter = connection
                    .createSession(false, jakarta.jms.Session.AUTO_ACKNOWLEDGE)
                    .createConsumer(letters)
                    .receive(2_000);
            return letter == null ? "none" : ((TextMessage) letter).getText();
        }
    }

    private void send(String text) throws JMSException {
        try (Connection connection = messaging.createConnection()) {
            var session = connection.createSession(false, jakarta.jms.Session.AUTO_ACKNOWLEDGE);
            session.createProducer(letters).send(session.createTextMessage(text));
        }
    }
}
