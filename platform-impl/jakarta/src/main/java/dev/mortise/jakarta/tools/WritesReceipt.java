package dev.mortise.jakarta.tools;

import jakarta.enterprise.util.AnnotationLiteral;
import jakarta.interceptor.InterceptorBinding;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Binds {@link ReceiptInterceptor} to the tool methods that run in a transaction. */
@InterceptorBinding
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface WritesReceipt {
    /** For adding it to a method. */
    final class Literal extends AnnotationLiteral<WritesReceipt> implements WritesReceipt {
        private static final long serialVersionUID = 1;
    }
}
