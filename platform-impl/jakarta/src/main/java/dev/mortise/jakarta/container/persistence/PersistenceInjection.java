package dev.mortise.jakarta.container.persistence;

import dev.mortise.jakarta.server.DeploymentProblem;
import dev.mortise.jakarta.server.Transactions;
import jakarta.enterprise.inject.spi.Annotated;
import jakarta.enterprise.inject.spi.AnnotatedParameter;
import jakarta.enterprise.inject.spi.InjectionPoint;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.PersistenceContext;
import jakarta.persistence.PersistenceContextType;
import jakarta.persistence.PersistenceUnit;
import java.lang.annotation.Annotation;
import org.jboss.weld.injection.spi.JpaInjectionServices;
import org.jboss.weld.injection.spi.ResourceReferenceFactory;
import org.jboss.weld.injection.spi.helpers.SimpleResourceReference;

/** Fills {@code @PersistenceContext} and {@code @PersistenceUnit}. */
record PersistenceInjection(PersistenceUnits units, Transactions transactions) implements JpaInjectionServices {
    @Override
    public ResourceReferenceFactory<EntityManager> registerPersistenceContextInjectionPoint(InjectionPoint point) {
        PersistenceContext asked = annotation(point, PersistenceContext.class);
        ManagedUnit unit = unitFor(point, asked.unitName());
        if (asked.type() == PersistenceContextType.EXTENDED) {
            throw problem(point, "An extended context needs a stateful session bean. Remove its type.");
        }
        if (!unit.isJta()) {
            throw problem(
                    point,
                    "Its unit is RESOURCE_LOCAL. Remove the unit's transaction-type, or inject a factory with @PersistenceUnit.");
        }
        EntityManager entities = TransactionScopedEntityManager.of(unit, asked, transactions);
        return () -> new SimpleResourceReference<>(entities);
    }

    @Override
    public ResourceReferenceFactory<EntityManagerFactory> registerPersistenceUnitInjectionPoint(InjectionPoint point) {
        ManagedUnit unit =
                unitFor(point, annotation(point, PersistenceUnit.class).unitName());
        return () -> new SimpleResourceReference<>(unit.factory());
    }

    @Override
    public void cleanup() {}

    private ManagedUnit unitFor(InjectionPoint point, String name) {
        try {
            return units.named(name);
        } catch (DeploymentProblem e) {
            throw e.reworded(problem(point, e.getMessage()).getMessage());
        }
    }

    private static <A extends Annotation> A annotation(InjectionPoint point, Class<A> type) {
        Annotated target = point.getAnnotated() instanceof AnnotatedParameter<?> parameter
                ? parameter.getDeclaringCallable()
                : point.getAnnotated();
        return target.getAnnotation(type);
    }

    private static DeploymentProblem problem(InjectionPoint point, String text) {
        return new DeploymentProblem(point.getMember().getDeclaringClass().getName() + "."
                + point.getMember().getName() + ": " + text);
    }
}
