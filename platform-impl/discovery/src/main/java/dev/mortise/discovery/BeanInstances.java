package dev.mortise.discovery;

import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.spi.CreationalContext;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.Unmanaged;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** The objects behind one origin's definitions, and their release. */
final class BeanInstances implements AutoCloseable {
    private static final Logger LOG = Logger.getLogger(BeanInstances.class.getName());

    private final BeanManager container;
    private final Deque<AutoCloseable> closeables = new ArrayDeque<>();

    BeanInstances(BeanManager container) {
        this.container = container;
    }

    /**
     * One instance serves every run, unless the bean's scope is narrower than the application's. It is made now, so that
     * a constructor that throws fails the install and not the first run.
     */
    Object of(Bean<?> bean, Class<?> type) {
        Object instance = bean.getScope() == ApplicationScoped.class ? contextual(bean) : reference(bean, type);
        if (instance == null) {
            throw new IllegalArgumentException("it produced null");
        }
        return instance;
    }

    /** The bean of this class or, if the container does not know it, an injected instance. */
    <T> T of(Class<T> type) {
        Bean<?> bean = container.resolve(container.getBeans(type));
        if (bean != null) {
            return type.cast(of(bean, type));
        }
        var instance = new Unmanaged<>(container, type)
                .newInstance()
                .produce()
                .inject()
                .postConstruct();
        closeLater(() -> instance.preDestroy().dispose());
        return instance.get();
    }

    boolean isProxied(Bean<?> bean) {
        return bean.getScope() != ApplicationScoped.class && container.isNormalScope(bean.getScope());
    }

    void closeLater(AutoCloseable resource) {
        closeables.push(resource);
    }

    @Override
    public synchronized void close() {
        while (!closeables.isEmpty()) {
            try {
                closeables.pop().close();
            } catch (Exception | LinkageError e) {
                LOG.log(Level.WARNING, "A model or a bean failed to close: " + e, e);
            }
        }
    }

    private <T> T contextual(Bean<T> bean) {
        return container.getContext(bean.getScope()).get(bean, container.createCreationalContext(bean));
    }

    private @Nullable Object reference(Bean<?> bean, Class<?> type) {
        CreationalContext<?> creation = container.createCreationalContext(bean);
        closeLater(creation::release);
        return container.getReference(bean, bean.getTypes().contains(type) ? type : Object.class, creation);
    }
}
