package dev.mortise.jakarta.data;

import dev.mortise.jakarta.server.Proxies;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;

/** A connection whose calls, and those of its statements, pass through an interceptor. */
final class InterceptedConnection {
    /** One call of a connection's method, or of a statement's. */
    @SuppressWarnings("ArrayRecordComponent") // They are the proxy's own, which an interceptor may change.
    record Call(Object target, Method method, Object[] arguments) {
        String name() {
            return method.getName();
        }

        boolean isOnConnection(String name) {
            return target instanceof Connection && name().equals(name);
        }

        boolean isExecution() {
            return name().startsWith("execute");
        }

        @Nullable
        Object proceed() throws Exception {
            return Proxies.forward(method, target, arguments);
        }
    }

    interface Interceptor {
        @Nullable
        Object around(Call call) throws Exception;
    }

    private final Interceptor interceptor;
    private final Connection proxy;

    private InterceptedConnection(Connection target, Interceptor interceptor) {
        this.interceptor = interceptor;
        this.proxy = wrap(Connection.class, target);
    }

    static Connection of(Connection target, Interceptor interceptor) {
        return new InterceptedConnection(target, interceptor).proxy;
    }

    private <T> T wrap(Class<T> type, Object target) {
        return Proxies.of(type, (method, arguments) -> {
            Class<?> returned = method.getReturnType();
            if (returned == Connection.class) {
                return proxy;
            }
            Object result = interceptor.around(new Call(target, method, arguments));
            return result != null && Statement.class.isAssignableFrom(returned) ? wrap(returned, result) : result;
        });
    }
}
