package dev.mortise.api;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Agents that work on one input and one state, in the order that a {@link Router} decides. Declare one with a CDI
 * producer. It is run, listed and delegated to as an agent is, and can be a member of another network.
 */
public final class Network {
    private final Builder values;

    private Network(Builder values) {
        this.values = values;
    }

    /** @param name unique among the server's agents and networks */
    public static Builder named(String name) {
        return new Builder(Names.of("a network", name));
    }

    public String name() {
        return values.name;
    }

    public String description() {
        return values.description;
    }

    public List<String> agents() {
        return values.agents;
    }

    public Reference router() {
        return values.router;
    }

    public Optional<String> defaultModel() {
        return Optional.ofNullable(values.defaultModel);
    }

    public Optional<Integer> maxTurns() {
        return Optional.ofNullable(values.maxTurns);
    }

    public Optional<Integer> roundsPerTurn() {
        return Optional.ofNullable(values.roundsPerTurn);
    }

    /** Whether it works only as a member of a network, or as a delegate. */
    public boolean isPrivate() {
        return values.isPrivate;
    }

    public List<Trigger> triggers() {
        return values.triggers;
    }

    public Set<String> rolesAllowed() {
        return values.rolesAllowed;
    }

    public Budget budget() {
        return values.budget;
    }

    public List<Reference> hooks() {
        return values.hooks;
    }

    public List<String> uses() {
        return values.uses;
    }

    public Builder toBuilder() {
        return values.copy();
    }

    @Override
    public String toString() {
        return name();
    }

    /** Builds a {@link Network}. */
    public static final class Builder {
        private final String name;
        private String description = "";
        private List<String> agents = List.of();
        private Reference router = new Reference(Router.model());
        private @Nullable String defaultModel;
        private @Nullable Integer maxTurns;
        private @Nullable Integer roundsPerTurn;
        private Set<String> rolesAllowed = Set.of();
        private boolean isPrivate;
        private List<Trigger> triggers = List.of();
        private Budget budget = Budget.NONE;
        private List<Reference> hooks = List.of();
        private List<String> uses = List.of();

        private Builder(String name) {
            this.name = name;
        }

        public Builder description(String description) {
            this.description = requireNonNull(description, "description");
            return this;
        }

        /** Adds agents or networks by name, from any module. */
        public Builder agents(String... names) {
            agents = Lists.plus(agents, List.of(names));
            return this;
        }

        /** By default it is {@link Router#model()}. */
        public Builder router(Router router) {
            this.router = new Reference(router);
            return this;
        }

        /** Names a {@link Router} bean, in any module. */
        public Builder router(String name) {
            this.router = new Reference(name);
            return this;
        }

        /** The model of the router, and of the members that name none. */
        public Builder defaultModel(String name) {
            this.defaultModel = requireNonNull(name, "name");
            return this;
        }

        /** Sets how many turns it may give, to members and routing agents; by default {@code mortise.limits.turns}. */
        public Builder maxTurns(int maxTurns) {
            this.maxTurns = positive("maxTurns", maxTurns);
            return this;
        }

        /** Hands control back to the router after this many rounds, whether or not the member has answered. */
        public Builder roundsPerTurn(int roundsPerTurn) {
            this.roundsPerTurn = positive("roundsPerTurn", roundsPerTurn);
            return this;
        }

        /** Lets only users with one of these roles start it. */
        public Builder rolesAllowed(String... roles) {
            this.rolesAllowed = Set.copyOf(List.of(roles));
            return this;
        }

        /** Adds what starts its runs with no caller. */
        public Builder triggers(Trigger... triggers) {
            this.triggers = Lists.plus(this.triggers, List.of(triggers));
            return this;
        }

        /** Lets it work only as a member of a network, or as a delegate. No caller can start it, and only admins see it. */
        public Builder makePrivate() {
            this.isPrivate = true;
            return this;
        }

        /** Limits what it, its members and their delegates spend together. */
        public Builder budget(Budget budget) {
            this.budget = requireNonNull(budget, "budget");
            return this;
        }

        /**
         * Adds beans that are a {@link Hook}. They apply to the network's input, to its router's model calls, and to every
         * agent that works inside it.
         */
        public Builder hooks(Class<?>... beans) {
            return hooks(List.of(beans));
        }

        /** Adds hooks by bean name, from any module. */
        public Builder hooks(String... names) {
            return hooks(List.of(names));
        }

        public Builder hooks(Hook... instances) {
            return hooks(List.of(instances));
        }

        private Builder hooks(List<?> targets) {
            hooks = Lists.plus(hooks, targets.stream().map(Reference::new).toList());
            return this;
        }

        /**
         * Adds all that these {@code @Named} beans bring. Their hooks apply as {@link #hooks} do, their processors to the
         * members and to {@link RouterContext#askModel()}, and their tools are offered to the members.
         */
        public Builder use(String... names) {
            uses = Lists.plus(uses, List.of(names));
            return this;
        }

        public Network build() {
            if (agents.isEmpty()) {
                throw new IllegalArgumentException("Network '" + name + "' has no agents");
            }
            return new Network(copy());
        }

        private int positive(String setting, int value) {
            return Ranges.atLeast(1, setting + " of network '" + name + "'", value);
        }

        private Builder copy() {
            Builder copy = new Builder(name);
            copy.description = description;
            copy.agents = agents;
            copy.router = router;
            copy.defaultModel = defaultModel;
            copy.maxTurns = maxTurns;
            copy.roundsPerTurn = roundsPerTurn;
            copy.rolesAllowed = rolesAllowed;
            copy.isPrivate = isPrivate;
            copy.triggers = triggers;
            copy.budget = budget;
            copy.hooks = hooks;
            copy.uses = uses;
            return copy;
        }
    }
}
