package dev.mortise.core.service;

import dev.mortise.api.Message;
import dev.mortise.api.Run;
import dev.mortise.api.Wait;
import dev.mortise.core.engine.events.RunJson;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.json.MessageJson;
import dev.mortise.core.machine.OpenWait;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;

/** What services return, as callers are served it. */
public final class ServedJson {
    private ServedJson() {}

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
        return Jsons.PROVIDER
                .createObjectBuilder(MessageJson.served(message))
                .add("text", message.text())
                .build();
    }
}
