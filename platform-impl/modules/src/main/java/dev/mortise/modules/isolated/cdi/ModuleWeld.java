package dev.mortise.modules.isolated.cdi;

import dev.mortise.modules.isolated.classes.BeanClassScan;
import jakarta.enterprise.context.Dependent;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jboss.weld.Container;
import org.jboss.weld.bootstrap.api.CDI11Bootstrap;
import org.jboss.weld.bootstrap.spi.BeansXml;
import org.jboss.weld.bootstrap.spi.Deployment;
import org.jboss.weld.config.ConfigurationKey;
import org.jboss.weld.environment.se.Weld;
import org.jboss.weld.environment.se.WeldContainer;
import org.jboss.weld.resources.spi.ResourceLoader;
import org.jspecify.annotations.Nullable;

/** Weld set up for one module: it scans nothing, starts no thread, and leaves nothing behind if its boot fails. */
final class ModuleWeld extends Weld {
    private static final Logger LOG = Logger.getLogger(ModuleWeld.class.getName());

    private final BeansXml descriptor;
    private @Nullable CDI11Bootstrap bootstrap;

    /** Weld refuses to boot with no bean class, as a library would have it. */
    @Dependent
    static final class Marker {}

    ModuleWeld(ModuleContextLoader loader, BeanClassScan classes) {
        super(loader.containerId());
        descriptor = classes.descriptor();
        disableDiscovery();
        skipShutdownHook();
        setClassLoader(loader);
        property(ConfigurationKey.CONCURRENT_DEPLOYMENT.get(), false);
        property(ConfigurationKey.PRELOADER_THREAD_POOL_SIZE.get(), 0);
        property(ConfigurationKey.EXECUTOR_THREAD_POOL_TYPE.get(), "NONE");
        // That would drop the metadata from which tools are read.
        property(ALLOW_OPTIMIZED_CLEANUP, false);
        addServices(new ProxyClassDefiner(loader));
        addBeanClass(Marker.class);
        classes.beans().forEach(this::addBeanClass);
    }

    @Override
    public WeldContainer initialize() {
        try {
            return super.initialize();
        } catch (RuntimeException | Error e) {
            abandon();
            throw e;
        }
    }

    @Override
    protected Deployment createDeployment(ResourceLoader resources, CDI11Bootstrap started) {
        bootstrap = started;
        return super.createDeployment(resources, started);
    }

    @Override
    protected BeansXml buildSyntheticBeansXml() {
        return descriptor;
    }

    private void abandon() {
        try {
            if (bootstrap != null) {
                bootstrap.shutdown();
            }
        } catch (RuntimeException e) {
            LOG.log(Level.FINE, "A container that failed to boot did not shut down cleanly", e);
        } finally {
            if (Container.isSet(getContainerId())) {
                Container.instance(getContainerId()).cleanup();
            }
        }
    }
}
