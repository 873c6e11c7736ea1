package dev.mortise.modules.isolated.cdi;

import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Any;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.inject.Named;
import java.lang.annotation.Annotation;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.osgi.framework.BundleReference;

/**
 * Makes the beans of the modules that one imports from injectable in it, under those of their types that it imports.
 * The instances stay the exporter's, so an application-scoped bean exists once.
 */
final class ImportedBeans implements Extension {
    private final ClassLoader importer;
    private final List<WeldModuleContainer> exporters;

    ImportedBeans(ClassLoader importer, List<WeldModuleContainer> exporters) {
        this.importer = importer;
        this.exporters = exporters;
    }

    void add(@Observes AfterBeanDiscovery discovery) {
        int count = 0;
        for (WeldModuleContainer exporter : exporters) {
            BeanManager manager = exporter.beanManager();
            Set<Bean<?>> beans = manager.getBeans(Object.class, Any.Literal.INSTANCE);
            for (Bean<?> bean : beans) {
                Set<Type> types = bean.getTypes().stream()
                        .filter(type -> isImported(type) && !isOverridden(bean, type, beans))
                        .collect(Collectors.toSet());
                if (exporter.defines(bean) && !types.isEmpty()) {
                    Type asked = types.iterator().next();
                    discovery
                            .addBean()
                            .id("imported:" + count++)
                            .types(types)
                            .qualifiers(qualifiers(bean))
                            .scope(Dependent.class)
                            // The importer's context, so that a dependent bean is destroyed with what it is injected
                            // in.
                            .createWith(context -> exporter.reference(bean, asked, context));
                }
            }
        }
    }

    private static boolean isOverridden(Bean<?> bean, Type type, Set<Bean<?>> beans) {
        return !bean.isAlternative()
                && beans.stream()
                        .anyMatch(other -> other.isAlternative()
                                && other.getTypes().contains(type)
                                && other.getQualifiers().containsAll(bean.getQualifiers()));
    }

    private Set<Annotation> qualifiers(Bean<?> bean) {
        return bean.getQualifiers().stream()
                .filter(qualifier -> qualifier instanceof Named || isVisible(qualifier.annotationType()))
                .collect(Collectors.toSet());
    }

    private boolean isImported(Type type) {
        if (type instanceof ParameterizedType generic) {
            return isImported(generic.getRawType())
                    || Stream.of(generic.getActualTypeArguments()).anyMatch(this::isImported);
        }
        return type instanceof Class<?> raw && raw.getClassLoader() instanceof BundleReference && isVisible(raw);
    }

    private boolean isVisible(Class<?> type) {
        try {
            return Class.forName(type.getName(), false, importer) == type;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }
}
