package dev.mortise.core.service;

import dev.mortise.api.Failure;
import dev.mortise.api.User;
import dev.mortise.core.catalog.AgentDefinition;
import dev.mortise.core.machine.RunState;
import dev.mortise.core.machine.frame.FramePosition;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/** Who may see and start what. */
public final class Access {
    private Access() {}

    public static boolean sees(User user, String ownerId) {
        return user.id().equals(ownerId) || user.hasRole(User.ADMIN);
    }

    /** Going on with a run needs the roles that starting each agent at work in it would. */
    static void requireAllowed(User user, RunState state, Function<String, AgentDefinition> agents) {
        for (FramePosition position : state.working()) {
            try {
                requireAllowed(user, agents.apply(position.name()));
            } catch (Failure failure) {
                if (failure.code().equals(Failure.FORBIDDEN)) {
                    throw failure;
                } // one that has gone fails its step instead
            }
        }
    }

    static void requireAllowed(User user, AgentDefinition agent) {
        Set<String> roles = agent.agent().rolesAllowed();
        if (!agent.allows(user)) {
            throw Failure.permanent(
                    Failure.FORBIDDEN,
                    "Only someone with one of the roles " + new TreeSet<>(roles) + " may run agent '" + agent.name()
                            + "'.");
        }
    }
}
