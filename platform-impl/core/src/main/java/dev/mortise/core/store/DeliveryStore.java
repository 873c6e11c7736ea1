package dev.mortise.core.store;

import dev.mortise.core.service.data.Delivery;
import dev.mortise.core.service.data.Page;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The deliveries of events. They are added by {@link CommitEffect.Deliver}. */
public interface DeliveryStore {
    /** The first of a receiver's whose time has come. Nobody is given them again before {@code until}. */
    List<Delivery> claim(String receiver, Instant now, Instant until, int most);

    /** Counts a try, and stores what it has come to. */
    void tried(long id, Delivery.Status status, @Nullable Instant dueAt, @Nullable String error);

    /** Newest first. */
    Page<Delivery> list(@Nullable String receiver, Delivery.@Nullable Status status, Page.Request page);

    /** Makes one due again, whatever has become of it, and says whether there is such a one. */
    boolean sendAgain(long id, Instant now);

    /** Gives up the deliveries from before this time to any receiver but these. */
    void failOthers(Set<String> receivers, Instant before, String error);

    /** Makes those due again that have failed, and says how many. */
    int sendFailedAgain(@Nullable String receiver, Instant now);
}
