package dev.mortise.core.service;

import dev.mortise.api.Message;
import dev.mortise.api.Part;
import dev.mortise.api.Run;
import dev.mortise.api.RunEvent;
import dev.mortise.api.Settings;
import dev.mortise.api.ToolCall;
import dev.mortise.api.User;
import dev.mortise.api.Wait;
import dev.mortise.core.catalog.Spelling;
import dev.mortise.core.engine.events.EngineEvent;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.machine.OpenWait;
import dev.mortise.core.store.RunSummary;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.StringUtils;

/** Keeps the arguments and results of the tools that {@code mortise.tool.NAME.private} marks from everybody but admins. */
public final class PrivateTools {
    private static final String WITHHELD = "[private]";

    private final Settings tools;

    /** @throws IllegalArgumentException if a key is misspelt or its value is wrong, since the data would then be served */
    public PrivateTools(Settings settings) {
        tools = settings.under("mortise.tool");
        for (String key : tools.keys()) {
            String word = StringUtils.substringAfterLast(key, ".");
            if (word.equals("private") || word.equals("self-approval")) {
                tools.flag(key);
            } else if (Spelling.nearest(word, Set.of("private")).isPresent()) {
                throw new IllegalArgumentException(tools.fullKey(key) + " is no setting. Did you mean 'private'?");
            }
        }
    }

    Run served(User reader, Run run) {
        return run instanceof RunSummary summary && run.waits().stream().anyMatch(wait -> hides(reader, wait))
                ? summary.withWaits(run.waits().stream()
                        .map(wait -> hides(reader, wait) ? withheld((OpenWait) wait) : wait)
                        .toList())
                : run;
    }

    /** The event for somebody who is no admin. */
    public RunEvent served(RunEvent event) {
        return served(User.of(""), event);
    }

    RunEvent served(User reader, RunEvent event) {
        JsonObject data = event.data();
        JsonObject served = switch (event.type()) {
            case "tool.started", "tool.completed" -> served(reader, data, "tool");
            case "wait.opened" -> data.getString("kind").equals(Wait.CALL) ? data : served(reader, data, "tool");
            case "model.completed" -> withEach(data, "toolCalls", call -> served(reader, call, "tool"));
            default -> data;
        };
        return served.equals(data)
                ? event
                : new EngineEvent(event.runId(), event.seq(), event.type(), event.time(), served);
    }

    Message served(User reader, Message message) {
        return message.withParts(
                message.parts().stream().map(part -> served(reader, part)).toList());
    }

    /** The user may approve a call themselves, and must then see what they approve. */
    JsonObject servedStep(User reader, JsonObject step) {
        return step.getString("kind").equals("tool")
                ? withEach(
                        served(reader, step, "name"),
                        "waits",
                        wait -> wait.getBoolean("mayAnswer")
                                        && wait.getString("kind").equals(Wait.APPROVAL)
                                ? wait
                                : served(reader, wait, "tool"))
                : step;
    }

    private Part served(User reader, Part part) {
        if (part instanceof ToolCall call && hides(reader, call.name())) {
            return call.withArguments(JsonValue.EMPTY_JSON_OBJECT);
        } else if (part instanceof Part.Result got && hides(reader, got.tool())) {
            return Part.result(
                    got.callId(), got.tool(), got.result().withValue(WITHHELD).withMedia(List.of()));
        }
        return part;
    }

    private JsonObject served(User reader, JsonObject about, String toolField) {
        if (!about.containsKey(toolField) || !hides(reader, about.getString(toolField))) {
            return about;
        }
        JsonObjectBuilder json = Jsons.PROVIDER
                .createObjectBuilder(about)
                .remove("malformed")
                .remove("media")
                .remove("details")
                .add("private", true);
        if (about.containsKey("arguments")) {
            json.add("arguments", JsonValue.EMPTY_JSON_OBJECT);
        }
        return (about.containsKey("result") ? json.add("result", WITHHELD) : json).build();
    }

    private boolean hides(User reader, Wait wait) {
        boolean needsIt =
                wait.kind().equals(Wait.CALL) || (wait.kind().equals(Wait.APPROVAL) && ((OpenWait) wait).isFor(reader));
        return !needsIt
                && wait.call().filter(call -> hides(reader, call.name())).isPresent();
    }

    OpenWait served(User reader, OpenWait wait) {
        return hides(reader, wait) ? withheld(wait) : wait;
    }

    private boolean hides(User reader, String tool) {
        return !Access.isAdmin(reader) && tools.under(tool).flag("private").orElse(false);
    }

    private static OpenWait withheld(OpenWait wait) {
        return wait.withPause(wait.pause().withoutContent());
    }

    private static JsonObject withEach(JsonObject holder, String list, UnaryOperator<JsonObject> change) {
        return holder.containsKey(list)
                ? Jsons.PROVIDER
                        .createObjectBuilder(holder)
                        .add(
                                list,
                                Jsons.array(holder.getJsonArray(list).getValuesAs(JsonObject.class).stream()
                                        .map(change)))
                        .build()
                : holder;
    }
}
