package dev.mortise.http.output;

import dev.mortise.api.Message;
import dev.mortise.api.RunEvent;
import dev.mortise.api.User;
import dev.mortise.api.Wait;
import dev.mortise.core.engine.RunJson;
import dev.mortise.core.journal.MessageJson;
import dev.mortise.core.journal.ModuleChange;
import dev.mortise.core.journal.Page;
import dev.mortise.core.journal.SessionTable;
import dev.mortise.core.machine.OpenWait;
import jakarta.json.JsonArrayBuilder;
import jakarta.json.JsonBuilderFactory;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonValue;
import jakarta.json.spi.JsonProvider;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The JSON that callers see, where the engine has none of its own. */
public final class JsonViews {
    private static final JsonProvider JSON = JsonProvider.provider();
    private static final JsonBuilderFactory BUILDERS = JSON.createBuilderFactory(Map.of());

    private JsonViews() {}

    public static JsonObjectBuilder object() {
        return BUILDERS.createObjectBuilder();
    }

    /** In a list, a wait also says whose run it holds up, and since when. */
    public static JsonObject listed(Wait wait) {
        JsonObjectBuilder json = BUILDERS.createObjectBuilder(RunJson.of(wait));
        if (wait instanceof OpenWait open) {
            json.add("user", open.ownerName()).add("openedAt", open.openedAt().toString());
        }
        return json.build();
    }

    public static JsonObject event(RunEvent event) {
        return object().add("seq", event.seq())
                .add("type", event.type())
                .add("time", event.time().toString())
                .add("data", event.data())
                .build();
    }

    public static JsonObject session(SessionTable.Session session) {
        return object().add("id", session.id())
                .add("user", session.user())
                .add("createdAt", session.createdAt().toString())
                .add("updatedAt", session.updatedAt().toString())
                .build();
    }

    public static JsonObject message(Message message) {
        return BUILDERS.createObjectBuilder(MessageJson.served(message))
                .add("text", message.text())
                .build();
    }

    public static JsonObject change(ModuleChange change) {
        return object().add("time", change.time().toString())
                .add("action", change.action().name().toLowerCase(Locale.ROOT))
                .add("module", change.module())
                .add("version", change.version())
                .add("hash", change.hash())
                .add("file", textOrNull(change.file()))
                .add("by", textOrNull(change.by()))
                .build();
    }

    public static JsonObject user(User user) {
        return object().add("id", user.id())
                .add("name", user.name())
                .add("roles", BUILDERS.createArrayBuilder(user.roles()))
                .build();
    }

    static <T> JsonObject page(String name, Page<T> page, Function<? super T, JsonObject> view) {
        JsonArrayBuilder items = BUILDERS.createArrayBuilder();
        page.items().forEach(item -> items.add(view.apply(item)));
        return object().add(name, items)
                .add("next", textOrNull(page.next().orElse(null)))
                .build();
    }

    private static JsonValue textOrNull(@Nullable String text) {
        return text == null ? JsonValue.NULL : JSON.createValue(text);
    }
}
