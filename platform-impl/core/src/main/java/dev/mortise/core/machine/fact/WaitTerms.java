package dev.mortise.core.machine.fact;

import dev.mortise.api.Approval;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a wait has besides its roles: an {@link Approval} as it is stored, under the names of these components.
 *
 * @param selfApproval whether the run's own user counts among named approvers
 */
public record WaitTerms(
        Set<String> persons,
        boolean selfApproval,
        Map<String, String> details,
        @Nullable Duration remindEvery,
        @Nullable Escalation escalation) {
    public static final WaitTerms NONE = new WaitTerms(Set.of(), false, Map.of(), null, null);

    /** Who may answer as well, and from when. */
    public record Escalation(Duration after, Set<String> roles, Set<String> persons) {}

    public static WaitTerms of(Approval terms, boolean selfApproval) {
        return new WaitTerms(
                terms.approvers().persons(),
                selfApproval,
                terms.details(),
                terms.reminder().map(WaitRequest::bounded).orElse(null),
                terms.escalation()
                        .map(given -> new Escalation(
                                WaitRequest.bounded(given.after()),
                                given.to().roles(),
                                given.to().persons()))
                        .orElse(null));
    }
}
