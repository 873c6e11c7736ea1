package dev.mortise.core.step.extension;

import dev.mortise.api.StepContext;
import dev.mortise.core.catalog.Boundary;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;

/**
 * Stands between extension code and its context. A library that finds its parts through the context class loader keeps
 * what it found, and a new thread keeps the loader itself. So the context's methods run under the platform's loader,
 * and a function that is passed to one runs under its caller's.
 */
public record ContextProxy(Object target, ClassLoader loader) implements InvocationHandler {
    /** Call it outside the extension's boundary, where the thread has the platform's loader. */
    public static StepContext of(ExtensionContext context) {
        return proxy(StepContext.class, context, Thread.currentThread().getContextClassLoader());
    }

    /** @param proxy what {@link #of} returned */
    public static ContextProxy behind(StepContext proxy) {
        return (ContextProxy) Proxy.getInvocationHandler(proxy);
    }

    public ExtensionContext context() {
        return (ExtensionContext) target;
    }

    /** A proxy for another context, with the same loader. */
    public <C extends StepContext> C around(Class<C> type, C context) {
        return proxy(type, context, loader);
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method method, @Nullable Object @Nullable [] given) throws Throwable {
        @Nullable Object[] arguments = given == null ? new Object[0] : given;
        if (method.getName().equals("equals")) {
            return proxy == arguments[0];
        }
        ClassLoader callers = Thread.currentThread().getContextClassLoader();
        Class<?>[] types = method.getParameterTypes();
        for (int i = 0; i < types.length; i++) {
            Object argument = arguments[i];
            if (argument != null && types[i].isAnnotationPresent(FunctionalInterface.class)) {
                arguments[i] = proxy(types[i], argument, callers);
            }
        }
        try {
            return Boundary.withLoader(loader).enter(() -> method.invoke(target, arguments));
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }

    private static <T> T proxy(Class<T> type, Object target, ClassLoader loader) {
        return type.cast(Proxy.newProxyInstance(
                ContextProxy.class.getClassLoader(), new Class<?>[] {type}, new ContextProxy(target, loader)));
    }
}
