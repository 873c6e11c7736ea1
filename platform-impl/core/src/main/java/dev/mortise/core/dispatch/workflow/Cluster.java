package dev.mortise.core.dispatch.workflow;

import dev.mortise.api.Failure;
import dev.mortise.spi.DistributedScheduler;
import dev.mortise.spi.Node;
import java.util.List;

/** What a node needs of the server around it, which starts its modules only after the engine has been made. */
public interface Cluster {
    /** The value of {@code mortise.scheduler}, in lower case. */
    String schedulerName();

    /**
     * Finds that scheduler among the modules, and starts it.
     *
     * @throws IllegalArgumentException if no module provides it, or one of its settings is wrong
     */
    DistributedScheduler startScheduler(Node node);

    /**
     * Loads module versions that a run on another node was pinned to. It leaves out any that the store no longer has.
     *
     * @throws Failure if one cannot run here, though it may on another node
     */
    void fetch(List<String> originIds);
}
