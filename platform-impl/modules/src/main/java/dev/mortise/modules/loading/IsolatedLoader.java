package dev.mortise.modules.loading;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The loader of Felix and Weld. Its parent is the JDK, so its copies of the CDI and Config APIs never meet the
 * server's, and modules cannot see the server's libraries.
 */
final class IsolatedLoader extends URLClassLoader {
    /** Types that cross the boundary. Where the application lacks one, the nested copy serves. */
    private static final List<String> SHARED = List.of(
            "com.fasterxml.jackson.annotation.",
            "dev.mortise.api.",
            "dev.mortise.spi.",
            "dev.mortise.core.catalog.",
            "dev.mortise.modules.port.",
            "io.opentelemetry.api.",
            "io.opentelemetry.context.",
            "jakarta.annotation.",
            "jakarta.inject.",
            "jakarta.json.",
            "jakarta.validation.",
            "org.eclipse.microprofile.faulttolerance.exceptions.");

    /** Defined here from the application's bytes, so that they link against this loader's CDI. */
    private static final List<String> COPIED = List.of("dev.mortise.discovery.", "dev.mortise.modules.isolated.");

    static {
        registerAsParallelCapable();
    }

    private final ClassLoader application;

    IsolatedLoader(List<URL> libraries, ClassLoader application) {
        super("mortise-modules", libraries.toArray(URL[]::new), getPlatformClassLoader());
        this.application = application;
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        if (COPIED.stream().anyMatch(name::startsWith)) {
            return copy(name);
        }
        if (!isShared(name)) {
            return super.findClass(name);
        }
        try {
            return application.loadClass(name);
        } catch (ClassNotFoundException e) {
            return super.findClass(name);
        }
    }

    @Override
    public @Nullable URL findResource(String path) {
        URL own = super.findResource(path);
        return own == null && isShared(path.replace('/', '.')) ? application.getResource(path) : own;
    }

    /** JSON-B is not shared, because its implementation calls CDI. */
    private static boolean isShared(String name) {
        return SHARED.stream().anyMatch(name::startsWith) && !name.startsWith("jakarta.json.bind.");
    }

    private Class<?> copy(String name) throws ClassNotFoundException {
        try (InputStream content = application.getResourceAsStream(name.replace('.', '/') + ".class")) {
            if (content == null) {
                throw new ClassNotFoundException(name);
            }
            byte[] bytes = content.readAllBytes();
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new ClassNotFoundException(name, e);
        }
    }
}
