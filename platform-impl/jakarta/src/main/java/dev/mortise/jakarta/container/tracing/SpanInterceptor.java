package dev.mortise.jakarta.container.tracing;

import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.Scope;
import io.opentelemetry.instrumentation.annotations.SpanAttribute;
import io.opentelemetry.instrumentation.annotations.WithSpan;
import jakarta.annotation.Priority;
import jakarta.enterprise.inject.TransientReference;
import jakarta.inject.Inject;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import java.io.Serializable;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Makes a span of a call. It records an exception's class and not its message, which may hold a user's data. */
@Interceptor
@Traced
@Priority(Interceptor.Priority.PLATFORM_BEFORE + 100)
class SpanInterceptor implements Serializable {
    private static final long serialVersionUID = 1;

    private final transient Tracer tracer;

    @Inject
    SpanInterceptor(@TransientReference Tracer tracer) {
        this.tracer = tracer;
    }

    @AroundInvoke
    @Nullable
    Object trace(InvocationContext call) throws Exception {
        WithSpan asked = call.getMethod().getAnnotation(WithSpan.class);
        if (asked == null) {
            addArguments(call, Span.current());
            return call.proceed();
        }
        Span span = start(call.getMethod(), asked);
        addArguments(call, span);
        Object result;
        try (Scope unused = span.makeCurrent()) {
            result = call.proceed();
        } catch (Exception | Error e) {
            end(span, e);
            throw e;
        }
        if (result instanceof CompletionStage<?> later) {
            var unused = later.whenComplete((value, failure) -> end(span, failure));
        } else {
            span.end();
        }
        return result;
    }

    private Span start(Method method, WithSpan asked) {
        Class<?> declaring = method.getDeclaringClass();
        return tracer.spanBuilder(
                        asked.value().isEmpty() ? declaring.getSimpleName() + "." + method.getName() : asked.value())
                .setSpanKind(asked.kind())
                .setParent(asked.inheritContext() ? Context.current() : Context.root())
                .setAttribute("code.namespace", declaring.getName())
                .setAttribute("code.function", method.getName())
                .startSpan();
    }

    private static void addArguments(InvocationContext call, Span span) {
        Parameter[] parameters = call.getMethod().getParameters();
        for (int i = 0; i < parameters.length; i++) {
            SpanAttribute attribute = parameters[i].getAnnotation(SpanAttribute.class);
            Object value = call.getParameters()[i];
            if (attribute != null && value != null) {
                add(span, attribute.value().isEmpty() ? parameters[i].getName() : attribute.value(), value);
            }
        }
    }

    private static void add(Span span, String name, Object value) {
        if (value instanceof Boolean flag) {
            span.setAttribute(name, flag);
        } else if (value instanceof Integer || value instanceof Long) {
            span.setAttribute(name, ((Number) value).longValue());
        } else if (value instanceof Double || value instanceof Float) {
            span.setAttribute(name, ((Number) value).doubleValue());
        } else {
            span.setAttribute(name, value.toString());
        }
    }

    private static void end(Span span, @Nullable Throwable failure) {
        if (failure != null) {
            span.setStatus(StatusCode.ERROR)
                    .setAttribute("error.type", failure.getClass().getName());
        }
        span.end();
    }
}
