package dev.mortise.jakarta.container.rest;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Map;
import java.util.function.Predicate;
import org.eclipse.microprofile.rest.client.RestClientBuilder;
import org.eclipse.microprofile.rest.client.spi.RestClientBuilderResolver;
import org.jboss.resteasy.microprofile.client.RestClientExtension;
import org.jboss.resteasy.microprofile.client.header.ClientHeaderProviders;
import org.jboss.resteasy.plugins.providers.RegisterBuiltin;
import org.jboss.weld.environment.se.Weld;

/** Brings RESTEasy into a module's container, and gets the module out of RESTEasy again. */
public final class RestClients {
    private RestClients() {}

    public static void addTo(Weld weld) {
        RestClientBuilderResolver.setInstance(new RestClientBuilderResolver() {
            @Override
            public RestClientBuilder newBuilder() {
                return new ModuleRestClientBuilder();
            }
        });
        weld.addExtension(new RestClientExtension());
    }

    /**
     * RESTEasy expects to be unloaded with the application, and has no way to empty these static maps.
     *
     * @param loader the context class loader of a module, whose parent defines its classes
     */
    @SuppressWarnings("LockOnNonEnclosingClassLiteral") // That is the lock under which RESTEasy uses the map.
    public static void forget(ClassLoader loader) {
        Predicate<Class<?>> isOwn = type -> type.getClassLoader() == loader.getParent()
                && type.getClassLoader() != RestClients.class.getClassLoader();
        staticMap(ClientHeaderProviders.class, "providersForMethod")
                .keySet()
                .removeIf(key -> isOwn.test(((Method) key).getDeclaringClass()));
        staticMap(ClientHeaderProviders.class, "headerFactoriesForClass")
                .keySet()
                .removeIf(key -> isOwn.test((Class<?>) key));
        synchronized (RegisterBuiltin.class) {
            staticMap(RegisterBuiltin.class, "configuredClientFactories").remove(loader);
        }
    }

    private static Map<?, ?> staticMap(Class<?> owner, String name) {
        try {
            Field field = owner.getDeclaredField(name);
            field.setAccessible(true);
            return (Map<?, ?>) field.get(null);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This version of RESTEasy has no " + name, e);
        }
    }
}
