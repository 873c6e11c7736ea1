package dev.mortise.core.service.data;

import org.jspecify.annotations.Nullable;

/**
 * Which sessions to list, and in which order.
 *
 * @param text words that must all occur in the session's title, or in one of its runs as {@link RunFilter.Search} has it
 */
public record SessionFilter(
        Order order, @Nullable String text, @Nullable String tenant) {
    public static final SessionFilter ALL = new SessionFilter(Order.CREATED, null, null);

    public SessionFilter {
        text = SearchWords.of(text);
    }

    /** By which time the latest comes first. */
    public enum Order {
        CREATED,
        UPDATED
    }

    public SessionFilter inTenant(String other) {
        return new SessionFilter(order, text, other);
    }
}
