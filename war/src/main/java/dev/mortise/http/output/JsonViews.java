package dev.mortise.http.output;

import static dev.mortise.http.output.JsonObjects.object;

import dev.mortise.api.RunEvent;
import dev.mortise.api.User;
import dev.mortise.core.service.data.ModuleChange;
import dev.mortise.core.service.data.Page;
import dev.mortise.core.service.data.SessionSummary;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The JSON that callers see, where the engine has none of its own. */
public final class JsonViews {

    private JsonViews() {}

    public static JsonObject event(RunEvent event) {
        return object(
                "seq", event.seq(), "type", event.type(), "time", event.time().toString(), "data", event.data());
    }

    public static JsonObject session(SessionSummary session) {
        return object(
                "id",
                session.id(),
                "user",
                session.user(),
                "title",
                session.title(),
                "agent",
                session.agent(),
                "status",
                session.status().name().toLowerCase(Locale.ROOT),
                "createdAt",
                session.createdAt().toString(),
                "updatedAt",
                session.updatedAt().toString());
    }

    public static JsonObject moduleChange(ModuleChange change) {
        return object(
                "time", change.time().toString(),
                "action", change.action().name().toLowerCase(Locale.ROOT),
                "module", change.module(),
                "version", change.version(),
                "hash", change.hash(),
                "file", orJsonNull(change.file()),
                "by", orJsonNull(change.by()));
    }

    public static JsonObject user(User user) {
        return object("id", user.id(), "name", user.name(), "roles", user.roles());
    }

    public static JsonObject server(Optional<String> traceUrl) {
        return object("traceUrl", orJsonNull(traceUrl.orElse(null)));
    }

    static <T> JsonObject page(String name, Page<T> page, Function<? super T, JsonObject> view) {
        return object(
                name,
                page.items().stream().map(view).toList(),
                "next",
                orJsonNull(page.next().orElse(null)));
    }

    private static Object orJsonNull(@Nullable String text) {
        return text == null ? JsonValue.NULL : text;
    }
}
