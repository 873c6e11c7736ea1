package dev.mortise.core.service;

import dev.mortise.api.Run;
import dev.mortise.api.User;
import dev.mortise.core.engine.RunCoordinator;
import dev.mortise.core.machine.Identifiers;
import dev.mortise.core.machine.Tenants;
import dev.mortise.core.service.data.AuditEntry;
import dev.mortise.core.service.data.Page;
import dev.mortise.core.service.data.RunFilter;
import dev.mortise.core.service.data.UserName;
import dev.mortise.core.store.RunSummary;
import dev.mortise.core.store.Store;
import jakarta.json.JsonObject;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Lists the runs and the waits that one user may see, and what modules keep about a user. */
public final class RunQueries {
    private final User user;
    private final Store store;
    private final RunCoordinator coordinator;
    private final UserDirectory users;
    private final PrivateTools privateTools;

    RunQueries(User user, Store store, RunCoordinator coordinator, UserDirectory users, PrivateTools privateTools) {
        this.user = user;
        this.privateTools = privateTools;
        this.store = store;
        this.coordinator = coordinator;
        this.users = users;
    }

    /** Newest first. An admin who names no user gets everybody's. */
    public Page<Run> runs(RunFilter filter, Page.Request page) {
        return narrowed(filter)
                .map(own -> store.runs().list(own, page))
                .orElseGet(Page::empty)
                .map(stored -> {
                    Run latest = coordinator.upToDate(stored);
                    // With another status it might not fit the filter.
                    Run listed = latest.status() == stored.status() ? latest : stored;
                    return privateTools.served(user, listed instanceof RunSummary summary ? summary.forList() : listed);
                });
    }

    public long count(RunFilter filter) {
        return narrowed(filter).map(store.runs()::count).orElse(0L);
    }

    /** The user's own run whose idempotency key is the greatest that begins so. It is for keys in hexadecimal. */
    public Optional<Run> latestByKeyPrefix(String keyPrefix) {
        return store.runs()
                .latestRequested(user.id(), keyPrefix)
                .flatMap(coordinator::find)
                .map(run -> privateTools.served(user, run));
    }

    /** Those that the user may answer, oldest first. */
    public Page<JsonObject> waits(Page.Request page) {
        return store.waits()
                .answerableBy(user, page)
                .map(listed -> ServedJson.listedWait(
                        privateTools.served(user, listed.open()), listed.agent(), listed.input()));
    }

    /** Newest first. An admin of a tenant gets that tenant's. */
    public Page<AuditEntry> audit(Page.Request page) {
        Access.requireAdmin(user);
        return store.audit().list(user.tenant().orElse(null), page);
    }

    /** All that modules keep about a user, by module and then by key. */
    public JsonObject moduleData(UserName owner) {
        return store.moduleData().ofUser(users.require(owner, user).id());
    }

    /** The filter as the store takes it; empty if it asks for runs that the user may not see. */
    private Optional<RunFilter> narrowed(RunFilter filter) {
        Stream.of(
                        filter.agent(),
                        filter.sessionId(),
                        filter.user(),
                        filter.module(),
                        filter.search().text(),
                        filter.search().tenant(),
                        filter.search().trigger())
                .filter(Objects::nonNull)
                .forEach(value -> Identifiers.check("A filter", value));
        RunRequestChecks.check(filter.search().metadata());
        if (filter.search().tenant() != null
                && !Tenants.reaches(user, Optional.of(filter.search().tenant()))) {
            return Optional.empty();
        } else if (filter.user() == null && Access.isAdmin(user)) {
            return Optional.of(user.tenant().map(filter::inTenant).orElse(filter));
        }
        return users.idOf(filter.user() == null ? null : new UserName(filter.user(), filter.subject()), user)
                .map(filter::ofUser);
    }
}
