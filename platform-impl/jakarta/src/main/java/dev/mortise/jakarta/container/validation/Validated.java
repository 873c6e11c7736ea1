package dev.mortise.jakarta.container.validation;

import jakarta.enterprise.util.AnnotationLiteral;
import jakarta.interceptor.InterceptorBinding;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Binds {@link ValidationInterceptor} to the methods that have constraints. */
@InterceptorBinding
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
@interface Validated {
    final class Literal extends AnnotationLiteral<Validated> implements Validated {
        private static final long serialVersionUID = 1;
    }
}
