package dev.mortise.core.service;

import dev.mortise.api.Message;
import dev.mortise.api.Run;
import dev.mortise.api.RunEvent;
import dev.mortise.api.Runs;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.json.MessageJson;
import dev.mortise.core.service.data.Page;
import dev.mortise.core.service.data.RunFilter;
import dev.mortise.core.service.data.SessionFilter;
import dev.mortise.core.service.data.SessionSummary;
import dev.mortise.core.store.SessionId;
import dev.mortise.core.store.Store;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import jakarta.json.stream.JsonGenerator;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** All that erasing a person would erase, as one reader may see it. It holds one page of any list in memory. */
public final class UserExport {
    private static final int PAGE = 100;

    private final Store store;
    private final Runs runs;
    private final UnaryOperator<Message> served;
    private final boolean forAdmin;
    private final String id;
    private final String name;

    UserExport(Store store, Runs runs, UnaryOperator<Message> served, boolean forAdmin, String id, String name) {
        this.forAdmin = forAdmin;
        this.store = store;
        this.runs = runs;
        this.served = served;
        this.id = id;
        this.name = name;
    }

    /** Writes one JSON object. If reading fails half way, it is left unfinished, so that nobody takes it for whole. */
    public void writeTo(OutputStream out) {
        JsonGenerator json = Jsons.PROVIDER.createGenerator(out).writeStartObject();
        json.writeStartObject("user").write("id", id).write("name", name).writeEnd();
        json.writeStartArray("sessions");
        each(page -> store.sessions().list(id, SessionFilter.ALL, page), session -> write(json, session));
        json.writeEnd().writeStartArray("runs");
        each(
                page -> store.runs().list(RunFilter.ALL.ofUser(id), page),
                listed -> runs.find(listed.id()).ifPresent(run -> write(json, run)));
        json.writeEnd().writeStartArray("signals");
        store.signals()
                .sentBy(id)
                .forEach(signal -> json.writeStartObject()
                        .write("key", signal.key())
                        .write("sentAt", signal.sentAt().toString())
                        .write("answer", signal.answer())
                        .writeEnd());
        json.writeEnd().writeStartArray("files");
        each(page -> store.files().ownedBy(id, forAdmin, page), file -> json.write(MessageJson.of(file)));
        json.writeEnd()
                .write("storage", store.moduleData().ofUser(id))
                .writeEnd()
                .flush();
    }

    private void write(JsonGenerator json, SessionSummary session) {
        json.writeStartObject();
        ServedJson.session(session).forEach(json::write);
        json.write("storage", kept(store.moduleData().ofSession(new SessionId(id, session.id()))))
                .writeStartArray("messages");
        each(
                page -> store.sessions().messages(new SessionId(id, session.id()), page),
                message -> json.write(ServedJson.message(served.apply(message))));
        json.writeEnd().writeEnd();
    }

    private void write(JsonGenerator json, Run run) {
        json.writeStartObject();
        ServedJson.run(run).forEach(json::write);
        json.write("storage", kept(store.moduleData().ofRun(run.id()))).writeStartArray("events");
        for (List<RunEvent> page = runs.events(run.id(), 0, PAGE);
                !page.isEmpty();
                page = runs.events(run.id(), page.get(page.size() - 1).seq(), PAGE)) {
            page.forEach(event -> json.write(ServedJson.event(event)));
        }
        json.writeEnd().writeEnd();
    }

    /** What modules keep about a run may come from a private tool, or be what was masked from the user. */
    private JsonObject kept(JsonObject values) {
        return forAdmin ? values : JsonValue.EMPTY_JSON_OBJECT;
    }

    private static <T> void each(Function<Page.Request, Page<T>> list, Consumer<T> action) {
        String cursor = null;
        do {
            Page<T> page = list.apply(new Page.Request(cursor, PAGE));
            page.items().forEach(action);
            cursor = page.next().orElse(null);
        } while (cursor != null);
    }
}
