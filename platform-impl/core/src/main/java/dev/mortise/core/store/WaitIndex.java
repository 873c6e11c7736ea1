package dev.mortise.core.store;

import dev.mortise.api.User;
import dev.mortise.core.machine.OpenWait;
import dev.mortise.core.service.data.Page;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The open waits of all runs. */
public interface WaitIndex {
    /** The approvals, questions and sign-ins that the user may answer, oldest first. */
    Page<ListedWait> answerableBy(User user, Page.Request page);

    /** The runs of the first waits whose time has come. Nobody is given them again before {@code until}. */
    List<String> claimExpired(Instant now, Instant until, int most);

    /** When {@link #claimExpired} will next have something to give. */
    Optional<Instant> nextExpiry();

    /** The questions that a signal under this key may answer, oldest first. */
    List<OpenWait> withSignalKey(String key);

    /** Those that wait for the user with this id to sign in. */
    List<OpenWait> signInsOf(String userId);

    /** The models and tools on whose outage runs sleep. */
    List<String> outages();

    /** The oldest of those sleeps. */
    List<OpenWait> sleepingOn(String outage, int most);

    Map<String, Long> countByKind();
}
