package dev.mortise.jakarta.container.validation;

import jakarta.annotation.Priority;
import jakarta.enterprise.inject.TransientReference;
import jakarta.inject.Inject;
import jakarta.interceptor.AroundInvoke;
import jakarta.interceptor.Interceptor;
import jakarta.interceptor.InvocationContext;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.ConstraintViolationException;
import jakarta.validation.executable.ExecutableValidator;
import java.io.Serializable;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Validates the arguments and the result of a bean's method, at the priority that the specification gives. */
@Interceptor
@Validated
@Priority(Interceptor.Priority.PLATFORM_AFTER + 800)
class ValidationInterceptor implements Serializable {
    private static final long serialVersionUID = 1;

    private final transient Validators validators;

    @Inject
    ValidationInterceptor(@TransientReference Validators validators) {
        this.validators = validators;
    }

    @AroundInvoke
    @Nullable
    Object validate(InvocationContext call) throws Exception {
        ExecutableValidator validator = validators.validator().forExecutables();
        requireNone(validator.validateParameters(call.getTarget(), call.getMethod(), call.getParameters()));
        Object result = call.proceed();
        requireNone(validator.validateReturnValue(call.getTarget(), call.getMethod(), result));
        return result;
    }

    private static void requireNone(Set<ConstraintViolation<Object>> violations) {
        if (!violations.isEmpty()) {
            throw new ConstraintViolationException(violations);
        }
    }
}
