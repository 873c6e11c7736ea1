package dev.mortise.jakarta.server;

import static java.util.Objects.requireNonNullElse;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;

/** Dynamic proxies of one interface. */
public final class Proxies {
    private Proxies() {}

    /** Answers one call. */
    public interface Handler {
        @Nullable
        Object handle(Method method, Object[] arguments) throws Exception;
    }

    /** The proxy is equal to itself alone, and the handler sees none of the methods of {@code Object}. */
    public static <T> T of(Class<T> type, Handler handler) {
        InvocationHandler calls = (proxy, method, arguments) -> method.getDeclaringClass() != Object.class
                ? handler.handle(method, requireNonNullElse(arguments, new Object[0]))
                : switch (method.getName()) {
                    case "equals" -> proxy == arguments[0];
                    case "hashCode" -> System.identityHashCode(proxy);
                    default -> type.getName();
                };
        return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, calls));
    }

    /** Calls the method, and throws what that throws. */
    public static @Nullable Object forward(Method method, Object target, Object @Nullable [] arguments)
            throws Exception {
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
