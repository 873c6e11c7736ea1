package dev.mortise.core.store;

import java.time.Instant;
import java.util.List;

/** A queue of work that must be done at least once, by any server, when its time has come. An item stays until it is done. */
public interface DueWork {
    /** @param version grows when there is more to do for the same id */
    record Item(String kind, String id, long version, Instant dueAt) {}

    /** An item that is there already takes the new version, and keeps its time. */
    void add(List<Item> items);

    /** The ids of the first items whose time has come. Nobody is given them again before {@code until}. */
    List<String> claim(String kind, Instant now, Instant until, int most);

    /** Removes an item, unless it has a later version by now. */
    void done(String kind, String id, long version);

    int count(String kind);

    /** Of the items whose id is that of a run of this user's. */
    int countFor(String kind, String owner);
}
