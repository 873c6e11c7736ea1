package dev.mortise.jakarta.container.validation;

import dev.mortise.api.Failure;
import dev.mortise.api.Param;
import dev.mortise.core.catalog.ToolDefinition;
import dev.mortise.discovery.ToolBodies;
import dev.mortise.discovery.ToolMethod;
import jakarta.validation.ConstraintViolation;
import jakarta.validation.ConstraintViolationException;
import jakarta.validation.ElementKind;
import jakarta.validation.Path;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks what a tool's schema cannot say of its arguments, and tells the model of every constraint that its call has broken. */
public record ValidatedTools(Validators validators) implements ToolBodies {
    private static final int MAX_CAUSES = 20;

    @Override
    public ToolDefinition.Body wrap(ToolMethod tool, ToolDefinition.Body body) {
        boolean checks = Constraints.anyBeyondTheSchemaOf(tool.method())
                && !Modifier.isStatic(tool.method().getModifiers());
        if (checks) {
            requireSound(tool);
        }
        return (arguments, context) -> {
            if (checks) {
                check(tool, tool.signature().bind(arguments, context));
            }
            try {
                return body.call(arguments, context);
            } catch (RuntimeException e) {
                throw explained(e, tool);
            }
        };
    }

    private void requireSound(ToolMethod tool) {
        var unused = validators.validator().getConstraintsForClass(tool.beanClass());
    }

    private void check(ToolMethod tool, @Nullable Object[] values) {
        Set<ConstraintViolation<Object>> violations =
                validators.validator().forExecutables().validateParameters(tool.instance(), tool.method(), values);
        if (!violations.isEmpty()) {
            throw Failure.permanent(
                    Failure.INVALID_ARGUMENTS, "The arguments are not valid: " + describe(violations, tool));
        }
    }

    /** An entity is validated when it is flushed, so its violation comes wrapped in the failure of the commit. */
    private static RuntimeException explained(RuntimeException thrown, ToolMethod tool) {
        if (thrown instanceof Failure) {
            return thrown;
        }
        return Stream.<Throwable>iterate(thrown, Objects::nonNull, Throwable::getCause)
                .limit(MAX_CAUSES)
                .filter(ConstraintViolationException.class::isInstance)
                .flatMap(cause -> Stream.ofNullable(((ConstraintViolationException) cause).getConstraintViolations()))
                .findFirst()
                .<RuntimeException>map(violations -> Failure.permanent(
                                Failure.INVALID, "A value is not valid: " + describe(violations, tool))
                        .causedBy(thrown))
                .orElse(thrown);
    }

    private static String describe(Set<? extends ConstraintViolation<?>> violations, ToolMethod tool) {
        return violations.stream()
                .map(violation -> (pathOf(violation, tool) + " " + violation.getMessage()).strip())
                .sorted()
                .collect(Collectors.joining("; ", "", "."));
    }

    /** In the names that the model knows. */
    private static String pathOf(ConstraintViolation<?> violation, ToolMethod tool) {
        var path = new StringJoiner(".");
        for (Path.Node node : violation.getPropertyPath()) {
            if (node.getKind() == ElementKind.PARAMETER && tool.instance().equals(violation.getRootBean())) {
                Parameter parameter = tool.method()
                        .getParameters()[node.as(Path.ParameterNode.class).getParameterIndex()];
                Param named = parameter.getAnnotation(Param.class);
                path.add(named == null || named.name().isEmpty() ? parameter.getName() : named.name());
            } else if (node.getKind() == ElementKind.PROPERTY || node.getKind() == ElementKind.PARAMETER) {
                path.add(node.getName());
            }
        }
        return path.toString();
    }
}
