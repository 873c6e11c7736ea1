package dev.mortise.jakarta.container;

import static java.util.Objects.requireNonNullElse;

import dev.mortise.jakarta.container.transaction.BeanManagedTransaction;
import dev.mortise.jakarta.data.ServerResources;
import dev.mortise.jakarta.server.DeploymentProblem;
import dev.mortise.jakarta.server.ResourceNames;
import dev.mortise.jakarta.tools.DataSourceReference;
import jakarta.annotation.Resource;
import jakarta.enterprise.inject.spi.Annotated;
import jakarta.enterprise.inject.spi.AnnotatedParameter;
import jakarta.enterprise.inject.spi.InjectionPoint;
import jakarta.transaction.TransactionSynchronizationRegistry;
import jakarta.transaction.UserTransaction;
import java.lang.reflect.Type;
import java.util.Optional;
import javax.sql.DataSource;
import org.jboss.weld.injection.spi.ResourceInjectionServices;
import org.jboss.weld.injection.spi.ResourceReferenceFactory;
import org.jboss.weld.injection.spi.helpers.SimpleResourceReference;

/** Fills {@code @Resource}. Names are looked up at once, so that a wrong one fails the install. */
final class ResourceInjection implements ResourceInjectionServices {
    private final ServerResources server;

    ResourceInjection(ServerResources server) {
        this.server = server;
    }

    @Override
    public ResourceReferenceFactory<Object> registerResourceInjectionPoint(InjectionPoint point) {
        Annotated target = point.getAnnotated() instanceof AnnotatedParameter<?> parameter
                ? parameter.getDeclaringCallable()
                : point.getAnnotated();
        try {
            Object found = find(DataSourceReference.nameIn(target.getAnnotation(Resource.class)), point.getType());
            return () -> new SimpleResourceReference<>(found);
        } catch (DeploymentProblem e) {
            throw e.reworded(
                    "@Resource on " + point.getMember().getDeclaringClass().getName() + "."
                            + point.getMember().getName() + ": " + e.getMessage());
        }
    }

    @Override
    public ResourceReferenceFactory<Object> registerResourceInjectionPoint(String jndiName, String mappedName) {
        Object found = find(Optional.of(requireNonNullElse(jndiName, mappedName)), Object.class);
        return () -> new SimpleResourceReference<>(found);
    }

    @Override
    public void cleanup() {}

    private Object find(Optional<String> given, Type type) {
        if (type == DataSource.class) {
            return server.databases()
                    .find(given.orElse(ResourceNames.DEFAULT_DATA_SOURCE))
                    .transactional();
        }
        if (type == UserTransaction.class) {
            return new BeanManagedTransaction(server.transactions());
        }
        if (type == TransactionSynchronizationRegistry.class) {
            return server.transactions().registry();
        }
        String name = given.orElseThrow(() -> new DeploymentProblem("It names nothing. Give it a lookup."));
        Object found = server.names()
                .find(name)
                .orElseThrow(() -> new DeploymentProblem("The server has no resource '" + name
                        + "'. Define it in the server's configuration, or correct the name."));
        if (type instanceof Class<?> expected && !expected.isPrimitive() && !expected.isInstance(found)) {
            throw new DeploymentProblem("'" + name + "' is not a " + expected.getName() + " as this module knows it.");
        }
        return found;
    }
}
