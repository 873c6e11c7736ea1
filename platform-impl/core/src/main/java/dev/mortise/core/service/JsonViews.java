package dev.mortise.core.service;
import dev.mortise.api.Run;
import dev.mortise.core.json.MessageJson;
import dev.mortise.core.machine.OpenWait;
import dev.mortise.api.Wait;
import jakarta.json.JsonObjectBuilder;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.engine.events.RunJson;
import jakarta.json.JsonObject;
import dev.mortise.api.Message;

/** What services return, as callers are served it. */
public final class JsonViews {
    private JsonViews() {}

    public static JsonObject run(Run run) {
        return RunJson.of(run);
    }

    public static JsonObject openWait(Wait wait) {
        return RunJson.of(wait);
    }

    /** In a list, a wait also says whose run it holds up, and since when. */
    public static JsonObject listedWait(Wait wait) {
        JsonObjectBuilder json = Jsons.PROVIDER.createObjectBuilder(openWait(wait));
        if (wait instanceof OpenWait open) {
            json.add("user", open.ownerName()).add("openedAt", open.openedAt().toString());
        }
        return json.build();
    }

    public static JsonObject message(Message message) {
        return Jsons.PROVIDER.createObjectBuilder(MessageJson.served(message)).add("text", message.text()).build();
    }
}
