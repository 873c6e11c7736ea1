package dev.mortise.discovery;

import dev.mortise.api.Model;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.StepContext;
import jakarta.enterprise.inject.Produces;
import jakarta.enterprise.inject.spi.Annotated;
import jakarta.enterprise.inject.spi.AnnotatedMethod;
import jakarta.enterprise.inject.spi.AnnotatedType;
import jakarta.enterprise.inject.spi.ProcessAnnotatedType;
import jakarta.enterprise.inject.spi.configurator.AnnotatedMethodConfigurator;
import jakarta.enterprise.inject.spi.configurator.AnnotatedTypeConfigurator;
import jakarta.inject.Named;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.microprofile.faulttolerance.Retry;

/**
 * Hides the fault-tolerance annotations of tools and models from the container. The platform's guard applies them, and
 * the container's interceptor would apply them a second time.
 */
final class FaultToleranceFilter {
    private FaultToleranceFilter() {}

    static <T> void hide(ProcessAnnotatedType<T> event) {
        AnnotatedType<T> type = event.getAnnotatedType();
        List<Annotation> onClass = policies(type);
        if (onClass.isEmpty()
                && type.getMethods().stream()
                        .allMatch(method -> policies(method).isEmpty())) {
            return;
        }
        Set<String> calls = calls(type);
        if (calls.isEmpty() && type.getMethods().stream().noneMatch(FaultToleranceFilter::producesModel)) {
            return;
        }
        AnnotatedTypeConfigurator<T> configurator =
                event.configureAnnotatedType().remove(FaultToleranceFilter::isPolicy);
        for (AnnotatedMethodConfigurator<? super T> method : configurator.methods()) {
            AnnotatedMethod<? super T> declared = method.getAnnotated();
            if (calls.contains(ToolMethodFinder.signature(declared.getJavaMember())) || producesModel(declared)) {
                method.remove(FaultToleranceFilter::isPolicy);
            } else if (isIntercepted(declared.getJavaMember())) {
                // What the class says still holds for its other methods.
                onClass.stream()
                        .filter(policy -> !declared.isAnnotationPresent(policy.annotationType()))
                        .forEach(method::add);
            }
        }
    }

    /** The method by which the platform calls a model of this class. */
    static Method generate(Class<?> model) {
        try {
            return model.getMethod("generate", ModelRequest.class, StepContext.class);
        } catch (NoSuchMethodException e) {
            throw new IllegalArgumentException(model.getName() + " is not a model", e);
        }
    }

    private static Set<String> calls(AnnotatedType<?> type) {
        Class<?> bean = type.getJavaClass();
        boolean model = Model.class.isAssignableFrom(bean) && type.isAnnotationPresent(Named.class);
        return Stream.concat(ToolMethodFinder.of(bean).stream(), model ? Stream.of(generate(bean)) : Stream.empty())
                .map(ToolMethodFinder::signature)
                .collect(Collectors.toSet());
    }

    private static boolean producesModel(AnnotatedMethod<?> method) {
        return method.isAnnotationPresent(Produces.class)
                && method.isAnnotationPresent(Named.class)
                && Model.class.isAssignableFrom(method.getJavaMember().getReturnType());
    }

    private static boolean isIntercepted(Method method) {
        return (method.getModifiers() & (Modifier.PRIVATE | Modifier.STATIC | Modifier.FINAL)) == 0;
    }

    private static List<Annotation> policies(Annotated annotated) {
        return annotated.getAnnotations().stream()
                .filter(FaultToleranceFilter::isPolicy)
                .toList();
    }

    private static boolean isPolicy(Annotation annotation) {
        return annotation.annotationType().getPackageName().equals(Retry.class.getPackageName());
    }
}
