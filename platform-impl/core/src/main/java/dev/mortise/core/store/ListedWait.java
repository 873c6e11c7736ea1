package dev.mortise.core.store;

import dev.mortise.core.machine.OpenWait;
import org.jspecify.annotations.Nullable;

/** A wait with what an approver may know of its run: the agent, and the beginning of the input. */
public record ListedWait(
        OpenWait open, String agent, @Nullable String input) {}
