package dev.mortise.jakarta.container;

import dev.mortise.discovery.ToolMethodFinder;
import dev.mortise.jakarta.server.DeploymentProblem;
import jakarta.annotation.security.DenyAll;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.context.Initialized;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.enterprise.inject.spi.Annotated;
import jakarta.enterprise.inject.spi.AnnotatedMethod;
import jakarta.enterprise.inject.spi.AnnotatedType;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.enterprise.inject.spi.ProcessManagedBean;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Refuses annotations that would silently do nothing, and then starts the services before any bean hears of the start. */
final class StartupExtension implements Extension {
    private static final Set<String> INTERCEPTED =
            Set.of("jakarta.transaction.Transactional", "io.opentelemetry.instrumentation.annotations.WithSpan");

    private final Consumer<BeanManager> start;
    private final Set<String> problems = new TreeSet<>();

    StartupExtension(Consumer<BeanManager> start) {
        this.start = start;
    }

    void check(@Observes ProcessManagedBean<?> event) {
        AnnotatedType<?> bean = event.getAnnotatedBeanClass();
        Set<String> tools = ToolMethodFinder.of(bean.getJavaClass()).stream()
                .map(ToolMethodFinder::signature)
                .collect(Collectors.toSet());
        if (tools.isEmpty()) {
            refuseRoles(bean, bean.getJavaClass().getName());
        }
        for (AnnotatedMethod<?> method : bean.getMethods()) {
            Method member = method.getJavaMember();
            String where = member.getDeclaringClass().getName() + "." + member.getName();
            if (!tools.contains(ToolMethodFinder.signature(member)) && !member.isBridge()) {
                refuseRoles(method, where);
            }
            if (Modifier.isPrivate(member.getModifiers()) || Modifier.isStatic(member.getModifiers())) {
                method.getAnnotations().stream()
                        .map(Annotation::annotationType)
                        .filter(type -> INTERCEPTED.contains(type.getName()))
                        .forEach(type -> problems.add("@" + type.getSimpleName() + " on " + where
                                + " would do nothing, since the method is private or static. Remove that modifier."));
            }
        }
    }

    void observeStart(@Observes AfterBeanDiscovery discovery, BeanManager beans) {
        discovery
                .addObserverMethod()
                .beanClass(StartupExtension.class)
                .observedType(Object.class)
                .qualifiers(Initialized.Literal.APPLICATION)
                .priority(Integer.MIN_VALUE)
                .notifyWith(event -> {
                    if (!problems.isEmpty()) {
                        throw new DeploymentProblem(String.join("\n", problems));
                    }
                    start.accept(beans);
                });
    }

    private void refuseRoles(Annotated target, String where) {
        Stream.of(RolesAllowed.class, DenyAll.class)
                .filter(target::isAnnotationPresent)
                .forEach(
                        type -> problems.add(
                                "@" + type.getSimpleName() + " on " + where
                                        + " would guard nothing, since only a tool has a user. Put it on the tool, or use rolesAllowed on the agent."));
    }
}
