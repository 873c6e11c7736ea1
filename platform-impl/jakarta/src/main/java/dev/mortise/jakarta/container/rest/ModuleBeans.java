package dev.mortise.jakarta.container.rest;

import jakarta.enterprise.inject.Instance;
import jakarta.enterprise.inject.spi.CDI;
import java.util.Optional;

/** The beans of the module whose code is running. RESTEasy makes the classes that need them, so they cannot be injected. */
final class ModuleBeans {
    private ModuleBeans() {}

    /** Empty on a thread that is in no module. */
    static <T> Optional<T> find(Class<T> type) {
        try {
            return Optional.of(CDI.current().select(type))
                    .filter(Instance::isResolvable)
                    .map(Instance::get);
        } catch (IllegalStateException e) {
            return Optional.empty();
        }
    }
}
