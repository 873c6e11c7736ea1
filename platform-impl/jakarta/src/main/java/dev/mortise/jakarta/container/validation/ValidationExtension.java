package dev.mortise.jakarta.container.validation;

import dev.mortise.discovery.ToolMethodFinder;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.enterprise.inject.spi.AnnotatedMethod;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.BeforeBeanDiscovery;
import jakarta.enterprise.inject.spi.BeforeShutdown;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.enterprise.inject.spi.ProcessAnnotatedType;
import jakarta.enterprise.inject.spi.ProcessBean;
import jakarta.enterprise.inject.spi.WithAnnotations;
import jakarta.validation.Constraint;
import jakarta.validation.Valid;
import jakarta.validation.Validator;
import jakarta.validation.ValidatorFactory;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.HashSet;
import java.util.Set;
import java.util.logging.Logger;
import java.util.stream.Collectors;

/** Makes the validator injectable, and has the methods of beans validated. Tools are left to {@link ValidatedTools}. */
public final class ValidationExtension implements Extension {
    private static final Logger LOG = Logger.getLogger(ValidationExtension.class.getName());

    private final Validators validators;
    private final Set<Type> own = new HashSet<>();

    public ValidationExtension(Validators validators) {
        this.validators = validators;
    }

    void addInterceptor(@Observes BeforeBeanDiscovery discovery, BeanManager beans) {
        validators.injectFrom(beans);
        discovery.addAnnotatedType(ValidationInterceptor.class, ValidationInterceptor.class.getName());
    }

    <T> void bind(@Observes @WithAnnotations({Constraint.class, Valid.class}) ProcessAnnotatedType<T> event) {
        Class<T> bean = event.getAnnotatedType().getJavaClass();
        Set<String> constrained = event.getAnnotatedType().getMethods().stream()
                .map(AnnotatedMethod::getJavaMember)
                .filter(method -> isValidated(method) && Constraints.anyOn(method))
                .map(ToolMethodFinder::signature)
                .collect(Collectors.toCollection(HashSet::new));
        if (constrained.isEmpty() || bean.isInterface() || bean.isRecord()) {
            return;
        }
        ToolMethodFinder.of(bean).forEach(tool -> constrained.remove(ToolMethodFinder.signature(tool)));
        event.configureAnnotatedType()
                .filterMethods(method -> constrained.contains(ToolMethodFinder.signature(method.getJavaMember())))
                .forEach(method -> {
                    Method member = method.getAnnotated().getJavaMember();
                    if (Modifier.isFinal(bean.getModifiers() | member.getModifiers())) {
                        LOG.warning(() -> "The constraints of " + bean.getName() + "." + member.getName()
                                + " are not checked, since the method or its class is final.");
                    } else {
                        method.add(new Validated.Literal());
                    }
                });
    }

    void noteOwn(@Observes ProcessBean<?> event) {
        own.addAll(event.getBean().getTypes());
    }

    void addBeans(@Observes AfterBeanDiscovery discovery) {
        discovery.addBean().id("server:validators").types(Validators.class).createWith(creation -> validators);
        if (!own.contains(Validator.class)) {
            discovery
                    .addBean()
                    .id("server:validator")
                    .types(Validator.class, Object.class)
                    .createWith(creation -> validators.validator());
        }
        if (!own.contains(ValidatorFactory.class)) {
            discovery
                    .addBean()
                    .id("server:validator-factory")
                    .types(ValidatorFactory.class, Object.class)
                    .createWith(creation -> validators.factory());
        }
    }

    void dispose(@Observes BeforeShutdown shutdown) {
        validators.disposeOfInjected();
    }

    /** The constraints of a getter are a property's. */
    private static boolean isValidated(Method method) {
        boolean isGetter = method.getParameterCount() == 0 && method.getName().matches("(get|is)\\p{Lu}.*");
        return !isGetter && (method.getModifiers() & (Modifier.PRIVATE | Modifier.STATIC)) == 0;
    }
}
