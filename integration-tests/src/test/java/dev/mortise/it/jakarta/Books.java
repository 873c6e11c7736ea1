package dev.mortise.it.jakarta;

import static dev.mortise.it.harness.Patience.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.it.harness.Client;
import dev.mortise.it.harness.ModuleJar;
import jakarta.json.JsonObject;
import java.nio.file.Path;

/**
 * An agent whose tools book entries in one database. Its model calls the tool that the input names. A label that begins with "before" or
 * "after" holds the booking on that side of its commit.
 *
 * @param name of the agent; its tools, its table and its package are named for it
 */
public record Books(String name, Marks marks) {
    private static final String TOOLS = """
            package NAME;
            import dev.mortise.api.*;
            import dev.mortise.api.Model;
            import dev.mortise.it.jakarta.Marks;
            import jakarta.enterprise.event.*;
            import jakarta.enterprise.inject.Produces;
            import jakarta.inject.*;
            import jakarta.transaction.Transactional;
            import org.eclipse.microprofile.faulttolerance.*;

            @jakarta.enterprise.context.ApplicationScoped ANNOTATIONS
            public class Tools {
                record Booked(String label) {}
                static final Marks MARKS = new Marks("FOLDER");
                @Inject Event<Booked> booked;
                MEMBERS

                @Produces Agent agent() { return Agent.named("NAME").model("NAME").tools(Tools.class).build(); }

                @Produces @Named("NAME") Model model() {
                    return (request, context) -> {
                        Message last = request.messages().get(request.messages().size() - 1);
                        if (last.role() != Message.Role.USER) {
                            return ModelResponse.of(last.parts(Part.Result.class).get(0).result().text());
                        }
                        String[] words = last.text().split(" ");
                        return ModelResponse.calling(ToolCall.of("NAME_" + words[0], jakarta.json.Json.createObjectBuilder().add("label", words[1]).build()));
                    };
                }

                @Tool(name = "NAME_book", value = "Books", idempotent = true) @Transactional
                public String book(String label) throws Exception {
                    booked.fire(new Booked(label));
                    insert(label.contains("locking") ? label : java.util.UUID.randomUUID().toString(), label);
                    if (label.startsWith("fail")) throw Failure.permanent("Refused.");
                    MARKS.holdOn("before", label);
                    return "booked " + label;
                }

                @Tool(name = "NAME_pay", value = "Books, and may do more") @Transactional(Transactional.TxType.REQUIRES_NEW)
                public String pay(String label) throws Exception { return book(label); }

                @Tool(name = "NAME_hurry", value = "Books in a hurry", idempotent = true) @Transactional
                @Timeout(4_000) @Retry(maxRetries = 5, delay = 0, jitter = 0)
                public String hurry(String label) throws Exception { return book(label); }

                @Tool(name = "NAME_count", value = "Counts", idempotent = true)
                public long count(String label) throws Exception { return number("SELECT count(*) FROM NAME_entry WHERE label = ?", label); }

                @Tool(name = "NAME_receipts", value = "Counts a run's receipts", idempotent = true)
                public long receipts(String label) throws Exception { return number("SELECT count(*) FROM mortise_receipts WHERE run_id = ?", label); }

                void committed(@Observes(during = TransactionPhase.AFTER_SUCCESS) Booked event) { MARKS.holdOn("after", event.label()); }
                void ended(@Observes(during = TransactionPhase.AFTER_COMPLETION) Booked event) { MARKS.add(event.label() + ".ended"); }
            }""";

    private static final String BY_JPA = """
            @jakarta.persistence.PersistenceContext jakarta.persistence.EntityManager entities;

            void insert(String id, String label) {
                var entry = new Entry();
                entry.id = id;
                entry.label = label;
                entities.persist(entry);
                entities.flush();
            }

            long number(String sql, String value) {
                return ((Number) entities.createNativeQuery(sql).setParameter(1, value).getSingleResult()).longValue();
            }""";

    private static final String BY_JDBC = """
            @jakarta.annotation.Resource(lookup = "JNDI") javax.sql.DataSource source;

            void start(@Observes Startup start) throws Exception {
                try (var open = source.getConnection(); var statement = open.createStatement()) {
                    statement.execute("CREATE TABLE IF NOT EXISTS NAME_entry (id VARCHAR(99) PRIMARY KEY, label VARCHAR(99))");
                }
            }

            void insert(String id, String label) throws Exception {
                try (var open = source.getConnection(); var insert = open.prepareStatement("INSERT INTO NAME_entry VALUES (?, ?)")) {
                    insert.setString(1, id);
                    insert.setString(2, label);
                    insert.execute();
                }
            }

            long number(String sql, String value) throws Exception {
                try (var open = source.getConnection(); var query = open.prepareStatement(sql)) {
                    query.setString(1, value);
                    try (var row = query.executeQuery()) { row.next(); return row.getLong(1); }
                }
            }""";

    public Books(String name, Path folder) {
        this(name, new Marks(folder.toString()));
    }

    /** @param dataSource empty for the default */
    public ModuleJar module(String dataSource, String version) {
        String entity = "package NAME; @jakarta.persistence.Entity @jakarta.persistence.Table(name = \"NAME_entry\")"
                + " public class Entry { @jakarta.persistence.Id String id; String label; }";
        String unit =
                """
                <persistence xmlns="https://jakarta.ee/xml/ns/persistence" version="3.0">
                  <persistence-unit name="books">%s</persistence-unit>
                </persistence>""".formatted(dataSource.isEmpty() ? "" : "<jta-data-source>" + dataSource + "</jta-data-source>");
        return compiled(ModuleJar.named(name).version(version), tools("", BY_JPA), entity.replace("NAME", name))
                .entry("META-INF/persistence.xml", unit.getBytes(UTF_8))
                .entry(
                        "db/migration/V1__entries.sql",
                        ("CREATE TABLE " + name + "_entry (id VARCHAR(99) PRIMARY KEY, label VARCHAR(99));")
                                .getBytes(UTF_8));
    }

    /** Adds beans that work by JDBC in a data source which the application server pools. */
    void addTo(ModuleJar application, String jndiName, String annotations) {
        compiled(application, tools(annotations, BY_JDBC.replace("JNDI", jndiName)));
    }

    public JsonObject start(Client client, String tool, String label) {
        return client.start(name, tool + " " + label);
    }

    /** What the model is told. */
    public String call(Client client, String tool, String label) {
        return client.ended(start(client, tool, label)).getString("output");
    }

    /** @return the process that holds it */
    public long awaitHeld(String label) {
        return Long.parseLong(eventually()
                .alias(name + " holds " + label)
                .until(() -> marks.all(label + ".held"), held -> !held.isEmpty())
                .get(0));
    }

    public void release(String label) {
        marks.add(label + ".released");
    }

    public void awaitEnded(String label, int transactions) {
        eventually()
                .alias(name + " ends " + label)
                .until(() -> marks.all(label + ".ended").size() >= transactions);
    }

    private String tools(String annotations, String members) {
        return TOOLS.replace("ANNOTATIONS", annotations)
                .replace("MEMBERS", members)
                .replace("NAME", name)
                .replace("FOLDER", marks.folder().replace('\\', '/'));
    }

    private static ModuleJar compiled(ModuleJar jar, String... sources) {
        return jar.compiledAgainst(ModuleJar.plain("marks").classes(Marks.class))
                .sources(sources)
                .classes(Marks.class);
    }

    @Override
    public String toString() {
        return name;
    }
}
