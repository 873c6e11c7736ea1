package dev.mortise.core.service;

import dev.mortise.api.Failure;
import dev.mortise.api.Run;
import dev.mortise.api.User;
import dev.mortise.core.catalog.AgentDefinition;
import dev.mortise.core.engine.RunRepository;
import dev.mortise.core.machine.OpenWait;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.machine.Tenants;
import dev.mortise.core.machine.fact.RunHeader;
import dev.mortise.core.machine.frame.FramePosition;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Who may see and do what. Who may answer a wait is in {@link OpenWait#isFor}, since signals and lists need it too. */
final class Access {
    private Access() {}

    static boolean isAdmin(User user) {
        return user.hasRole(User.ADMIN);
    }

    static void requireAdmin(User user) {
        if (!isAdmin(user)) {
            throw Failure.permanent(Failure.FORBIDDEN, "This needs the role " + User.ADMIN + ".");
        }
    }

    /** For what concerns the whole server, such as its modules. */
    static void requireOperator(User user) {
        requireAdmin(user);
        if (!Tenants.reachesAll(user)) {
            throw Failure.permanent(
                    Failure.FORBIDDEN,
                    "This concerns every tenant, so it is not for the admins of one. Use the admin token.");
        }
    }

    static boolean sees(User user, Run run) {
        return sees(user, run.userId(), run.tenant());
    }

    static boolean sees(User user, String ownerId, Optional<String> tenant) {
        return Tenants.reaches(user, tenant) && (user.id().equals(ownerId) || isAdmin(user));
    }

    /** An admin sees every agent, even a private one, or one that they lack the role to run. */
    static boolean sees(User user, AgentDefinition agent) {
        return isAdmin(user) || (agent.allows(user) && !agent.agent().isPrivate());
    }

    static void requireStartable(AgentDefinition agent) {
        if (agent.agent().isPrivate()) {
            throw Failure.permanent(
                    Failure.FORBIDDEN,
                    "The agent '" + agent.name()
                            + "' is private: it works only as a member of a network, or as a delegate.");
        }
    }

    static void requireAllowed(User user, AgentDefinition agent) {
        if (!agent.allows(user)) {
            throw needsRole(agent.agent().rolesAllowed(), "run agent '" + agent.name() + "'");
        }
    }

    /** Going on with a run needs the roles that starting each agent at work in it would. One that has gone fails its step instead. */
    static void requireAllowed(User user, RunState state, Function<String, AgentDefinition> agents) {
        for (FramePosition position : state.working()) {
            try {
                requireAllowed(user, agents.apply(position.name()));
            } catch (Failure failure) {
                if (failure.code().equals(Failure.FORBIDDEN)) {
                    throw failure;
                }
            }
        }
    }

    /** Someone who holds an approver's role need not be able to see the run. To all others it does not exist. */
    static OpenWait requireAnswerable(User user, RunHeader run, String waitId, @Nullable OpenWait wait) {
        if (wait != null && wait.isFor(user)) {
            return wait;
        } else if (!sees(user, run.user().id(), run.user().tenant())) {
            throw RunRepository.noSuchRun(run.id());
        }
        throw wait == null
                ? Failure.permanent(Failure.NOT_FOUND, "Run " + run.id() + " has no wait '" + waitId + "'.")
                : Failure.permanent(
                        Failure.FORBIDDEN,
                        "Only " + wait.approvers() + " may answer this"
                                + (wait.barsOwner() && user.id().equals(wait.owner())
                                        ? ", and not the user whose run it is."
                                        : ".")
                                + (user.id().equals("admin") && !wait.roles().isEmpty()
                                        ? " mortise.token-roles gives the admin token roles."
                                        : ""));
    }

    private static Failure needsRole(Set<String> roles, String action) {
        return Failure.permanent(
                Failure.FORBIDDEN,
                "Only someone with one of the roles " + new TreeSet<>(roles) + " may " + action + ".");
    }
}
