package dev.mortise.modules.loading;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.mortise.modules.port.BundleFramework;
import dev.mortise.modules.port.FrameworkOptions;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Unpacks the nested libraries, and starts the framework on them. */
public record IsolatedFramework(IsolatedLoader loader, BundleFramework framework) implements AutoCloseable {
    public static IsolatedFramework start(Path folder, ClassLoader context) throws IOException {
        List<Path> libraries = new ArrayList<>();
        List<URL> classPath = new ArrayList<>();
        Files.createDirectories(folder.resolve("libraries"));
        for (String name : text("libraries.txt").split(",", 0)) {
            Path library = folder.resolve(name);
            try (InputStream content = resource(name)) {
                Files.copy(content, library);
            }
            libraries.add(library);
            classPath.add(library.toUri().toURL());
        }
        var loader = new IsolatedLoader(classPath, IsolatedFramework.class.getClassLoader());
        try {
            return new IsolatedFramework(
                    loader,
                    loader.loadClass("dev.mortise.modules.isolated.osgi.FelixFramework")
                            .asSubclass(BundleFramework.class)
                            .getConstructor(FrameworkOptions.class)
                            .newInstance(new FrameworkOptions(
                                    folder.resolve("bundles"), libraries, text("version.txt"), context)));
        } catch (ReflectiveOperationException e) {
            loader.close();
            throw new IllegalStateException("The module framework did not start", e);
        }
    }

    @Override
    public void close() throws IOException {
        framework.close();
        loader.close();
    }

    private static String text(String name) throws IOException {
        try (InputStream content = resource(name)) {
            return new String(content.readAllBytes(), UTF_8);
        }
    }

    private static InputStream resource(String name) {
        return requireNonNull(IsolatedFramework.class.getResourceAsStream("/dev/mortise/modules/" + name), name);
    }
}
