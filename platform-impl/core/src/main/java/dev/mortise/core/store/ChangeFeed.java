package dev.mortise.core.store;

import jakarta.json.JsonObject;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** Short messages between the servers of one store. One server's arrive in order, or not at all. */
public interface ChangeFeed extends AutoCloseable {
    /** The feed of a server that has its store alone. */
    ChangeFeed NONE = () -> false;

    /** Something about a run, when its last fact had this sequence number. */
    record Notice(String type, String runId, long seq, JsonObject data) {}

    /** If so, what this server holds in memory may be out of date. */
    boolean hasOtherWriters();

    /** Passes the other servers' notices to the listener, on one thread. */
    default void start(Executor threads, Consumer<Notice> listener) {}

    /** Returns at once. A notice is dropped if too many wait, or if it has more than about 8,000 bytes. */
    default void send(Notice notice) {}

    @Override
    default void close() {}
}
