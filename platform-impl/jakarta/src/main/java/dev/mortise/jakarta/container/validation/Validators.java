package dev.mortise.jakarta.container.validation;

import static java.util.Objects.requireNonNull;

import dev.mortise.core.catalog.Boundary;
import dev.mortise.jakarta.server.DeploymentProblem;
import dev.mortise.jakarta.server.Lazy;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.Unmanaged;
import jakarta.validation.ConstraintValidator;
import jakarta.validation.ConstraintValidatorFactory;
import jakarta.validation.Validation;
import jakarta.validation.Validator;
import jakarta.validation.ValidatorFactory;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** One module's validator factory. It is built on first use, which a module whose constraints all fit a tool's schema never makes. */
public final class Validators {
    private final Lazy<ValidatorFactory> factory = new Lazy<>(this::build);
    private final ClassLoader loader = Thread.currentThread().getContextClassLoader();
    private final Queue<Runnable> disposals = new ConcurrentLinkedQueue<>();
    private volatile @Nullable BeanManager beans;

    public ValidatorFactory factory() {
        return factory.get();
    }

    public void close() {
        factory.ifMade().ifPresent(ValidatorFactory::close);
    }

    Validator validator() {
        return factory().getValidator();
    }

    void injectFrom(BeanManager container) {
        beans = container;
    }

    void disposeOfInjected() {
        disposals.forEach(Runnable::run);
    }

    private ValidatorFactory build() {
        try {
            return Boundary.withLoader(loader).enter(() -> {
                jakarta.validation.Configuration<?> configuration =
                        Validation.byDefaultProvider().configure();
                return configuration
                        .constraintValidatorFactory(new Injecting(configuration.getDefaultConstraintValidatorFactory()))
                        .buildValidatorFactory();
            });
        } catch (Exception e) {
            throw DeploymentProblem.of("Jakarta Validation cannot start", e);
        }
    }

    /** Lets a module's own validators inject beans. */
    private final class Injecting implements ConstraintValidatorFactory {
        private final ConstraintValidatorFactory plain;

        Injecting(ConstraintValidatorFactory plain) {
            this.plain = plain;
        }

        @Override
        public <T extends ConstraintValidator<?, ?>> T getInstance(Class<T> type) {
            if (type.getName().startsWith("org.hibernate.")) {
                return plain.getInstance(type);
            }
            Unmanaged.UnmanagedInstance<T> instance = new Unmanaged<>(requireNonNull(beans), type)
                    .newInstance()
                    .produce()
                    .inject()
                    .postConstruct();
            disposals.add(() -> instance.preDestroy().dispose());
            return instance.get();
        }

        @Override
        public void releaseInstance(ConstraintValidator<?, ?> instance) {}
    }
}
