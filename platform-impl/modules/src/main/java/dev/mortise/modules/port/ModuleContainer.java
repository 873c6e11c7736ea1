package dev.mortise.modules.port;

import dev.mortise.api.RunEvent;
import dev.mortise.core.catalog.Contribution;
import java.util.Map;
import java.util.Set;

/** A module's running beans. */
public interface ModuleContainer {
    Contribution contribution();

    /** Adds to one of the catalog's problems where its author finds the cause, if the text does not say. */
    default String locate(String problem) {
        return problem;
    }

    /** The keys that each of its model providers reads, by the provider's name. */
    Map<String, Set<String>> providers();

    boolean observesRuns();

    /** Calls the module's observers on this thread. */
    void fire(RunEvent event);

    /** Whether no call is inside its boundary. */
    boolean isIdle();

    /** Refuses all further calls and destroys the beans. */
    void stop();
}
