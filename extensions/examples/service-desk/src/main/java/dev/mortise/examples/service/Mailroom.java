package dev.mortise.examples.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.api.Agent;
import dev.mortise.api.IncomingMessage;
import dev.mortise.api.Param;
import dev.mortise.api.StepContext;
import dev.mortise.api.Storage;
import dev.mortise.api.Tool;
import dev.mortise.api.Trigger;
import dev.mortise.api.TriggerInput;
import dev.mortise.api.User;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Inject;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;

/** Takes the tickets that the company's help portal posts, and reports on them each night. */
@ApplicationScoped
public class Mailroom {
    private static final User CLERK = User.of(Trigger.USER_PREFIX + "mailroom", "mailroom");

    @Inject
    Storage storage;

    @Produces
    Agent agent() {
        return Agent.named("mailroom")
                .description("Files the portal's tickets, and reports on them")
                .instruction("File each ticket that you are sent, with a summary of one line.")
                .tools(Mailroom.class)
                .rolesAllowed("mailroom")
                .triggers(
                        Trigger.webhook("portal", "service-desk.portal-secret")
                                .mapping(Mailroom::ticketIn)
                                .as(CLERK),
                        Trigger.cron("nightly-tickets", "0 2 * * *", ZoneId.of("Europe/Oslo"), "Send the report.")
                                .as(CLERK))
                .build();
    }

    private static Optional<TriggerInput> ticketIn(IncomingMessage message) {
        JsonObject event = message.json();
        return event.getString("action", "").equals("opened")
                ? Optional.of(
                        TriggerInput.of(event.getString("text")).withMetadata(Map.of("ticket", event.getString("id"))))
                : Optional.empty();
    }

    @Tool(name = "file_ticket", value = "Files the ticket", idempotent = true)
    public String file(@Param("One line") String summary, StepContext context) {
        storage.of(context.user()).put("ticket/" + context.runId(), Json.createValue(summary));
        return "Filed.";
    }

    /** The list is taken once, so that a try after a crash reports what the first one has removed. */
    @Tool(
            name = "send_ticket_report",
            value = "Sends the tickets since the last report as a spreadsheet",
            idempotent = true)
    public String report(StepContext context) {
        Storage own = storage.of(context.user());
        JsonObject tickets = context.once(
                "tickets",
                JsonObject.class,
                () -> Json.createObjectBuilder(own.list("ticket/")).build());
        var csv = new StringBuilder("\uFEFFRun,Summary\r\n");
        tickets.keySet()
                .forEach(key -> csv.append(cell(key.substring("ticket/".length())))
                        .append(',')
                        .append(cell(tickets.getString(key)))
                        .append("\r\n"));
        context.attach("tickets.csv", "text/csv; charset=utf-8", csv.toString().getBytes(UTF_8));
        tickets.keySet().forEach(own::remove);
        return "The report has " + tickets.size() + " tickets.";
    }

    /** A spreadsheet takes what begins with a sign for a formula. It may also split a line at a semicolon or a tab, whatever the quotes say. */
    private static String cell(String text) {
        return '"'
                + text.replaceAll("(?U)(^|[;\\t\\r\\n])(?=[\\s\"]*[-=+@＝＋－＠])", "$1'")
                        .replace("\"", "\"\"")
                + '"';
    }
}
