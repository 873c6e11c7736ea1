package dev.mortise.core.machine;

import static java.util.Objects.requireNonNullElse;

import dev.mortise.api.ToolCall;
import dev.mortise.api.User;
import dev.mortise.api.Wait;
import dev.mortise.core.machine.fact.WaitRequest;
import jakarta.json.JsonObject;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/**
 * A wait that a run has opened. The names of its components are stored.
 *
 * @param owner the id of the run's user
 * @param ownerName their name
 */
public record OpenWait(
        String id, String runId, String owner, String ownerName, String step, Instant openedAt, WaitRequest pause)
        implements Wait {
    /** Format 1 stored no name, since it was the id. */
    public OpenWait {
        ownerName = requireNonNullElse(ownerName, owner);
    }

    /** The id of the wait that the entry with this sequence number opens. */
    public static String idAt(long seq) {
        return "w" + seq;
    }

    /** Whether the user has the right to answer it. Roles are strict: being an admin stands in for none of them. */
    public boolean isFor(User user) {
        return roles().isEmpty()
                ? user.id().equals(owner) || user.hasRole(User.ADMIN)
                : roles().stream().anyMatch(user::hasRole);
    }

    @Override
    public String kind() {
        return pause.kind();
    }

    @Override
    public String prompt() {
        return pause.prompt();
    }

    @Override
    public Optional<ToolCall> call() {
        return pause.call();
    }

    @Override
    public Optional<JsonObject> schema() {
        return pause.audience().schema();
    }

    @Override
    public Set<String> roles() {
        return pause.audience().roles();
    }

    @Override
    public Optional<String> signalKey() {
        return pause.audience().signalKey();
    }

    @Override
    public Optional<Instant> expiresAt() {
        return pause.expiresAt();
    }
}
