package dev.mortise.core.service;

import dev.mortise.api.Message;
import dev.mortise.api.Run;
import dev.mortise.api.RunEvent;
import dev.mortise.api.StoredFile;
import dev.mortise.api.Wait;
import dev.mortise.core.engine.events.RunJson;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.json.MessageJson;
import dev.mortise.core.machine.OpenWait;
import dev.mortise.core.service.data.AuditEntry;
import dev.mortise.core.service.data.SessionSummary;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonValue;
import org.jspecify.annotations.Nullable;

/** What services return, as callers are served it. */
public final class ServedJson {
    private ServedJson() {}

    public static JsonObject run(Run run) {
        return RunJson.of(run);
    }

    public static JsonObject file(StoredFile file) {
        return MessageJson.of(file);
    }

    public static JsonObject openWait(Wait wait) {
        return RunJson.of(wait);
    }

    /** In a list, a wait also says who asks, of which agent, for what and since when. */
    static JsonObject listedWait(OpenWait wait, String agent, @Nullable String input) {
        JsonObjectBuilder json = Jsons.PROVIDER
                .createObjectBuilder(openWait(wait))
                .add("user", wait.ownerName())
                .add("agent", agent)
                .add("input", input == null ? JsonValue.NULL : Jsons.text(input))
                .add("openedAt", wait.openedAt().toString());
        return (wait.escalated() ? json.add("escalated", true) : json).build();
    }

    public static JsonObject session(SessionSummary session) {
        return Jsons.object()
                .add("id", session.id())
                .add("user", session.user())
                .add("title", session.title())
                .add("agent", session.agent())
                .add("status", RunJson.word(session.status()))
                .add("createdAt", session.createdAt().toString())
                .add("updatedAt", session.updatedAt().toString())
                .build();
    }

    public static JsonObject event(RunEvent event) {
        return Jsons.object()
                .add("seq", event.seq())
                .add("type", event.type())
                .add("time", event.time().toString())
                .add("data", event.data())
                .build();
    }

    public static JsonObject auditEntry(AuditEntry entry) {
        JsonObjectBuilder json = Jsons.object()
                .add("time", entry.time().toString())
                .add("action", entry.action())
                .add("by", entry.by() == null ? JsonValue.NULL : Jsons.text(entry.by()))
                .add("about", RunJson.textsByName(entry.about()));
        return (entry.tenant().isEmpty() ? json : json.add("tenant", entry.tenant())).build();
    }

    public static JsonObject message(Message message) {
        return Jsons.PROVIDER
                .createObjectBuilder(MessageJson.served(message))
                .add("text", message.text())
                .build();
    }
}
