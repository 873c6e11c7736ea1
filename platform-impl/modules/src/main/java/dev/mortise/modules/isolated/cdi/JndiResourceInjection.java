package dev.mortise.modules.isolated.cdi;

import static java.util.Objects.requireNonNullElse;

import dev.mortise.modules.port.UnusableModule;
import jakarta.annotation.Resource;
import jakarta.enterprise.inject.spi.Annotated;
import jakarta.enterprise.inject.spi.AnnotatedParameter;
import jakarta.enterprise.inject.spi.InjectionPoint;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jboss.weld.injection.spi.ResourceInjectionServices;
import org.jboss.weld.injection.spi.ResourceReferenceFactory;
import org.jboss.weld.injection.spi.helpers.SimpleResourceReference;

/** Fills {@code @Resource} from the server's JNDI. Names are looked up at once, so that a wrong one fails the install. */
final class JndiResourceInjection implements ResourceInjectionServices {
    private static final String DEFAULT_DATA_SOURCE = "java:comp/DefaultDataSource";

    private final Function<String, Object> jndi;

    JndiResourceInjection(Function<String, Object> jndi) {
        this.jndi = jndi;
    }

    @Override
    public ResourceReferenceFactory<Object> registerResourceInjectionPoint(InjectionPoint point) {
        Annotated target = point.getAnnotated() instanceof AnnotatedParameter<?> parameter
                ? parameter.getDeclaringCallable()
                : point.getAnnotated();
        Resource resource = target.getAnnotation(Resource.class);
        String where = "@Resource on " + point.getMember().getDeclaringClass().getName() + "."
                + point.getMember().getName();
        String name = Stream.of(resource.lookup(), resource.mappedName(), resource.name())
                .filter(given -> !given.isEmpty())
                .findFirst()
                .or(() -> Optional.of(DEFAULT_DATA_SOURCE).filter(unused -> point.getType() == DataSource.class))
                .orElseThrow(() -> new UnusableModule(where + " names nothing. Give it a lookup."));
        Object found;
        try {
            found = jndi.apply(name);
        } catch (UnusableModule e) {
            throw new UnusableModule(where + ": " + e.getMessage());
        }
        if (point.getType() instanceof Class<?> type && !type.isPrimitive() && !type.isInstance(found)) {
            throw new UnusableModule(
                    where + ": '" + name + "' is not a " + type.getName() + " as this module knows it.");
        }
        return () -> new SimpleResourceReference<>(found);
    }

    @Override
    public ResourceReferenceFactory<Object> registerResourceInjectionPoint(String jndiName, String mappedName) {
        Object found = jndi.apply(requireNonNullElse(jndiName, mappedName));
        return () -> new SimpleResourceReference<>(found);
    }

    @Override
    public void cleanup() {}
}
