package dev.mortise.core.store;

/** What a server leaves for the next one to know. */
public interface ServerState {
    /** Notes that a server is at work here, and tells whether the last one crashed. In a cluster, none counts as the last. */
    boolean markStarted();

    void markStopped();

    /** The name of the scheduler that served the store last. */
    String scheduler();

    void setScheduler(String name);
}
