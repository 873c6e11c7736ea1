package dev.mortise.core.engine;

import java.util.Optional;

/** What a server has to see to by itself, which differs between one that has its store alone and a node among others. */
public interface Duties extends Agenda {
    /** How many accepted runs have yet to start. */
    int backlog();

    /** Why accepted runs cannot move on, if they cannot. */
    default Optional<String> problem() {
        return Optional.empty();
    }

    /** The server is about to stop. */
    default void drain() {}

    /** @param clean whether the work under way was given time to finish */
    void stop(boolean clean);
}
