package dev.mortise.core.store;

import dev.mortise.api.Run;
import dev.mortise.core.machine.fact.RunHeader;

/** A session's id is unique only among its owner's. The owner is a user's id. */
public record SessionId(String owner, String id) {
    public static SessionId of(RunHeader run) {
        return new SessionId(run.user().id(), run.sessionId());
    }

    public static SessionId of(Run run) {
        return new SessionId(run.userId(), run.sessionId());
    }
}
