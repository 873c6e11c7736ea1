package dev.mortise.core.catalog.types;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.mortise.core.catalog.types.jackson.JacksonTrees;
import jakarta.json.JsonObject;
import java.lang.ref.WeakReference;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnloadingTest {
    @Test
    void aMappingThatIsDroppedLetsItsModulesClassesGo(@TempDir Path folder) throws Exception {
        Path source = Files.writeString(folder.resolve("Parcel.java"), """
                public record Parcel(java.util.List<Size> sizes, java.util.Optional<Parcel> inner) {
                    public enum Size { SMALL }
                    public static void send(Parcel parcel) {}
                }
                """);
        assertThat(ToolProvider.getSystemJavaCompiler()
                        .run(null, null, null, "-parameters", "-proc:none", source.toString()))
                .isZero();

        WeakReference<ClassLoader> loader = useAndDrop(folder);

        await().atMost(Duration.ofMinutes(1)).until(() -> {
            System.gc();
            return loader.get() == null;
        });
    }

    private static WeakReference<ClassLoader> useAndDrop(Path folder) throws Exception {
        try (var loader = new URLClassLoader(new URL[] {folder.toUri().toURL()})) {
            Class<?> parcel = loader.loadClass("Parcel");
            var mapping = new Mapping();
            var signature = new Signature(parcel, parcel.getMethod("send", parcel), mapping);
            JsonObject arguments = JacksonTrees.parse("{\"parcel\":{\"sizes\":[\"SMALL\"],\"inner\":null}}")
                    .asJsonObject();

            assertThat(Schema.of(signature.schema()).violations(arguments)).isEmpty();
            assertThat(mapping.toJson(signature.bind(arguments, null)[0])).isEqualTo(arguments.get("parcel"));
            return new WeakReference<>(loader);
        }
    }
}
