package dev.mortise.core.store;

import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What is kept of each trigger by its name, through restarts and upgrades and for all nodes. */
public interface TriggerStore {
    /**
     * @param version grows with each change, and with each run that a schedule starts
     * @param rule the schedule that {@code next} was worked out by; empty for other triggers, and for one that has been removed
     * @param last the latest time that has had its run or been passed over, or else when the schedule was first seen
     */
    record State(String name, long version, boolean paused, String rule, Instant last, Instant next) {
        public State with(boolean isPaused) {
            return new State(name, version + 1, isPaused, rule, last, next);
        }

        public State at(String newRule, Instant newLast, Instant newNext) {
            return new State(name, version + 1, paused, newRule, newLast, newNext);
        }
    }

    Map<String, State> all();

    Optional<State> find(String name);

    boolean hasUnendedRun(String name);

    /** Leaves those alone that are there already. */
    void add(List<State> states);

    /** @return false if the stored version is not the one before this state's */
    boolean replace(State state);
}
