package dev.mortise.testing;

import static java.util.Objects.requireNonNullElse;

import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.context.NormalScope;
import jakarta.enterprise.inject.Stereotype;
import jakarta.inject.Singleton;
import jakarta.interceptor.Interceptor;
import java.io.IOException;
import java.io.InputStream;
import java.lang.annotation.Annotation;
import java.net.URL;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;

/** Finds a module on the class path by its symbolic name. */
final class ClassPathModule {
    private ClassPathModule() {}

    static List<Class<?>> beansOf(String name) throws IOException {
        ClassLoader loader = Thread.currentThread().getContextClassLoader();
        for (URL manifest : Collections.list(loader.getResources(JarFile.MANIFEST_NAME))) {
            if (!nameIn(manifest).equals(name)) {
                continue;
            }
            return ClassPathEntry.holding(manifest, JarFile.MANIFEST_NAME).classes().stream()
                    .filter(type -> !type.isAnnotation() && isBean(type))
                    .toList();
        }
        throw new IllegalArgumentException("No JAR on the class path has the Bundle-SymbolicName '" + name + "'.");
    }

    private static String nameIn(URL manifest) throws IOException {
        try (InputStream text = manifest.openStream()) {
            String header = new Manifest(text).getMainAttributes().getValue("Bundle-SymbolicName");
            return requireNonNullElse(header, "").replaceFirst(";.*", "").strip();
        }
    }

    private static boolean isBean(Class<?> type) {
        return Stream.of(Singleton.class, Dependent.class, Interceptor.class, RegisterRestClient.class)
                        .anyMatch(type::isAnnotationPresent)
                || Stream.of(type.getAnnotations())
                        .map(Annotation::annotationType)
                        .anyMatch(each -> each.isAnnotationPresent(NormalScope.class)
                                || each.isAnnotationPresent(Stereotype.class));
    }
}
