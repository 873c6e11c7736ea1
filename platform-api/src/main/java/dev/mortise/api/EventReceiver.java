package dev.mortise.api;

import java.util.Set;

/**
 * A bean that is given stored events at least once, through any crash, as an outgoing webhook is. Its bean name names it in the list of
 * deliveries. Events come side by side, and not always in order.
 */
public interface EventReceiver {
    /** The types that it wants, such as {@code wait.opened}. It is asked once. */
    Set<String> events();

    /**
     * If this throws, or takes over 20 seconds, it is called again later. The run's id and the event's {@code seq} tell a repeat.
     *
     * @param run as it is now
     */
    void receive(RunEvent event, Run run) throws Exception;
}
