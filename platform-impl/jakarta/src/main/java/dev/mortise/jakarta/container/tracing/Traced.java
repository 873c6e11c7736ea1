package dev.mortise.jakarta.container.tracing;

import jakarta.enterprise.util.AnnotationLiteral;
import jakarta.interceptor.InterceptorBinding;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Binds {@link SpanInterceptor}, since OpenTelemetry's own annotations are no interceptor bindings. */
@InterceptorBinding
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@interface Traced {
    final class Literal extends AnnotationLiteral<Traced> implements Traced {
        private static final long serialVersionUID = 1;
    }
}
