package dev.mortise.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.core.catalog.Boundary;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.inject.Stereotype;
import jakarta.transaction.TransactionScoped;
import jakarta.transaction.Transactional;
import java.io.InputStream;
import java.io.Serializable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassPathModuleTest {
    @Stereotype
    @Transactional
    @ApplicationScoped
    @Retention(RetentionPolicy.RUNTIME)
    @interface Service {}

    @Service
    static class Orders {}

    @TransactionScoped
    static class Basket implements Serializable {
        private static final long serialVersionUID = 1;
    }

    static class Plain {}

    @Test
    void aModulesBeansAreThoseWithAnyScopeOrAStereotype(@TempDir Path folder) throws Exception {
        Files.writeString(
                Files.createDirectory(folder.resolve("META-INF")).resolve("MANIFEST.MF"),
                "Bundle-SymbolicName: stock\n");
        for (Class<?> type : List.of(Service.class, Orders.class, Basket.class, Plain.class)) {
            String path = type.getName().replace('.', '/') + ".class";
            Files.createDirectories(folder.resolve(path).getParent());
            try (InputStream bytes = type.getResourceAsStream("/" + path)) {
                Files.copy(bytes, folder.resolve(path));
            }
        }

        try (var loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            assertThat(Boundary.withLoader(loader).enter(() -> ClassPathModule.beansOf("stock")))
                    .containsExactlyInAnyOrder(Orders.class, Basket.class);
        }
    }
}
