package dev.mortise.http.security;

import dev.mortise.api.User;
import dev.mortise.core.catalog.AgentDefinition;
import dev.mortise.core.catalog.Catalog;
import java.util.List;

/** The agents as callers see them. */
public final class VisibleAgents {
    private VisibleAgents() {}

    /** Those that the user may run, or all for an admin, in alphabetical order. */
    public static List<AgentDefinition> visibleTo(User user, Catalog catalog) {
        return catalog.agents().stream()
                .filter(definition -> user.hasRole(User.ADMIN)
                        || definition.agent().rolesAllowed().isEmpty()
                        || definition.agent().rolesAllowed().stream().anyMatch(user::hasRole))
                .toList();
    }

    /** Never empty, since protocols require one. */
    public static String description(AgentDefinition definition) {
        String given = definition.agent().description();
        return given.isBlank() ? "The agent " + definition.name() : given;
    }
}
