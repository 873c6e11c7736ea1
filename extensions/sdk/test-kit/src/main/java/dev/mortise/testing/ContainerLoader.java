package dev.mortise.testing;

import jakarta.enterprise.inject.spi.CDI;
import java.util.UUID;
import org.jboss.weld.environment.se.WeldContainer;
import org.jboss.weld.environment.se.WeldSEProvider;

/** The context class loader of one test's beans. Config and {@code CDI.current()} go by it, so tests that run side by side stay apart. */
final class ContainerLoader extends ClassLoader {
    static {
        var anyOther = new WeldSEProvider();
        CDI.setCDIProvider(() -> Thread.currentThread().getContextClassLoader() instanceof ContainerLoader loader
                ? WeldContainer.instance(loader.containerId)
                : anyOther.getCDI());
    }

    private final String containerId = UUID.randomUUID().toString();

    ContainerLoader() {
        super(Thread.currentThread().getContextClassLoader());
    }

    String containerId() {
        return containerId;
    }
}
