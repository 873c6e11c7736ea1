package dev.mortise.core.machine;

import dev.mortise.api.Usage;
import dev.mortise.core.machine.fact.RunHeader;
import java.time.Instant;

/**
 * What an agent's or a network's frame has used since it opened, with all the frames inside it.
 *
 * @param parent the id of the frame that it is in; the root's is its own
 */
public record FrameUsage(
        String frame,
        String parent,
        String name,
        boolean network,
        RunHeader.Pin module,
        Instant openedAt,
        Usage usage) {
    FrameUsage plus(Usage more) {
        return new FrameUsage(frame, parent, name, network, module, openedAt, usage.plus(more));
    }
}
