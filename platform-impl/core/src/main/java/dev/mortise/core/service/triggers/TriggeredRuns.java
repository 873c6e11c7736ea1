package dev.mortise.core.service.triggers;

import dev.mortise.api.Run;
import dev.mortise.api.RunRequest;
import dev.mortise.api.Trigger;
import dev.mortise.core.json.Digests;
import dev.mortise.core.store.CommitCondition;
import dev.mortise.core.store.IdempotentRequest;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Starts a trigger's runs, as its user. */
public interface TriggeredRuns {
    /** The run is stored only if the conditions hold, and only once for a key. */
    Run start(
            Trigger trigger,
            Optional<Instant> due,
            RunRequest request,
            Optional<IdempotentRequest> key,
            List<CommitCondition> conditions);

    /** The run that the trigger's user has started under this key. */
    Optional<Run> earlier(Trigger trigger, IdempotentRequest key);

    /** Two deliveries under one id are the same, whatever they hold. */
    static IdempotentRequest keyOf(Trigger trigger, String id) {
        return new IdempotentRequest("trigger " + trigger.name() + " " + Digests.of(id), "");
    }
}
