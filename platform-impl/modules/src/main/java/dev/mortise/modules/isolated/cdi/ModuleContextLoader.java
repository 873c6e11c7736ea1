package dev.mortise.modules.isolated.cdi;

import dev.mortise.modules.isolated.classes.ProvidedPackages;
import jakarta.enterprise.inject.spi.CDI;
import java.io.IOException;
import java.net.URL;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jboss.weld.environment.se.WeldContainer;
import org.jspecify.annotations.Nullable;

/**
 * The context class loader inside a module: the bundle's, plus the implementations of the APIs that the server
 * provides, for those APIs look their implementations up through the context.
 */
public final class ModuleContextLoader extends ClassLoader {
    private static final ClassLoader ISOLATED = ModuleContextLoader.class.getClassLoader();
    private static final String SERVICES = "META-INF/services/";

    static {
        registerAsParallelCapable();
    }

    private final String containerId;
    private final ClassLoader application;
    private final Map<String, List<URL>> services = new ConcurrentHashMap<>();

    ModuleContextLoader(String name, String containerId, ClassLoader bundle, ClassLoader application) {
        super(name, bundle);
        this.containerId = containerId;
        this.application = application;
    }

    /** What {@code CDI.current()} returns. */
    public static CDI<Object> currentContainer() {
        if (Thread.currentThread().getContextClassLoader() instanceof ModuleContextLoader loader) {
            WeldContainer container = WeldContainer.instance(loader.containerId);
            if (container != null) {
                return container;
            }
        }
        throw new IllegalStateException("This thread is in no running module. Run its work on the injected Executor.");
    }

    String containerId() {
        return containerId;
    }

    Class<?> define(String name, byte[] bytes, int offset, int length) {
        return defineClass(name, bytes, offset, length);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        return (ProvidedPackages.isOfServersMail(name) ? application : ISOLATED).loadClass(name);
    }

    @Override
    protected @Nullable URL findResource(String name) {
        return ProvidedPackages.isOfServersMail(name) ? application.getResource(name) : null;
    }

    @Override
    protected Enumeration<URL> findResources(String name) throws IOException {
        return ProvidedPackages.isOfServersMail(name) ? application.getResources(name) : Collections.emptyEnumeration();
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        if (!name.startsWith(SERVICES)) {
            return super.getResources(name);
        }
        // Json.createObjectBuilder() and its like ask again on every call.
        List<URL> found = services.get(name);
        if (found == null) {
            found = Collections.list(super.getResources(name));
            found.addAll(Collections.list(ISOLATED.getResources(name)));
            services.put(name, found);
        }
        return Collections.enumeration(found);
    }
}
