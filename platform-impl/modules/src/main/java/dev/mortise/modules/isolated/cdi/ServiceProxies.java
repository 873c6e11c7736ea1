package dev.mortise.modules.isolated.cdi;

import static java.util.Objects.requireNonNull;

import dev.mortise.core.catalog.Boundary;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Hands a module the server's services, with the context class loader switched in both directions. */
final class ServiceProxies {
    private final ModuleBoundary boundary;
    private final ClassLoader application;

    ServiceProxies(ModuleBoundary boundary, ClassLoader application) {
        this.boundary = boundary;
        this.application = application;
    }

    <T> T wrapService(Class<T> type, T service) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(), new Class<?>[] {type}, (proxy, method, arguments) -> {
                    Object[] passed = arguments == null ? new Object[0] : arguments.clone();
                    Class<?>[] declared = method.getParameterTypes();
                    Arrays.setAll(
                            passed, i -> isCallback(declared[i]) ? wrapCallback(declared[i], passed[i]) : passed[i]);
                    Object result = Boundary.withLoader(application).enter(() -> invoke(method, service, passed));
                    return method.getReturnType() == type ? wrapService(type, type.cast(result)) : result;
                }));
    }

    private static boolean isCallback(Class<?> type) {
        return type.isAnnotationPresent(FunctionalInterface.class);
    }

    private Object wrapCallback(Class<?> type, Object callback) {
        requireNonNull(callback, type.getSimpleName());
        return Proxy.newProxyInstance(
                ServiceProxies.class.getClassLoader(),
                new Class<?>[] {type},
                (proxy, method, arguments) -> boundary.runCallback(() -> invoke(method, callback, arguments)));
    }

    private static Object invoke(Method method, Object target, Object @Nullable [] arguments) throws Exception {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof Exception thrown ? thrown : e;
        }
    }
}
