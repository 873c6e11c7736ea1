package dev.mortise.core.store;

import dev.mortise.api.Settings;
import dev.mortise.api.Storage;
import jakarta.json.JsonObject;

/** What modules keep through {@link Storage}. */
public interface ModuleData {
    Storage storageOf(String module, Settings settings);

    /** All that modules keep about the user with this id, by module and then by key. */
    JsonObject ofUser(String userId);

    JsonObject ofSession(SessionId session);

    JsonObject ofRun(String runId);
}
