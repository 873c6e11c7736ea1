package dev.mortise.testing;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One JAR or folder of the test's class path. */
record ClassPathEntry(Path location) {
    static ClassPathEntry holding(Class<?> type) throws IOException {
        String path = type.getName().replace('.', '/') + ".class";
        return holding(requireNonNull(type.getResource("/" + path), path), path);
    }

    static ClassPathEntry holding(URL resource, String path) throws IOException {
        try {
            return new ClassPathEntry(
                    resource.openConnection() instanceof JarURLConnection inJar
                            ? Path.of(inJar.getJarFileURL().toURI())
                            : Path.of(resource.toURI().resolve("./" + "../".repeat(path.split("/", -1).length - 1))));
        } catch (URISyntaxException e) {
            throw new IOException(e);
        }
    }

    /** Each file, by its path from the top. */
    Map<String, URL> files() throws IOException {
        if (Files.isDirectory(location)) {
            return filesBelow(location);
        }
        try (FileSystem jar = FileSystems.newFileSystem(location)) {
            return filesBelow(jar.getPath("/"));
        }
    }

    List<Class<?>> classes() throws IOException {
        return files().keySet().stream()
                .filter(file -> file.endsWith(".class"))
                .flatMap(file -> load(file.replaceFirst("\\.class$", "").replace('/', '.')))
                .toList();
    }

    private static Map<String, URL> filesBelow(Path top) throws IOException {
        Map<String, URL> files = new TreeMap<>();
        try (Stream<Path> tree = Files.walk(top)) {
            for (Path file : tree.filter(Files::isRegularFile).toList()) {
                files.put(
                        top.relativize(file).toString().replace('\\', '/'),
                        file.toUri().toURL());
            }
        }
        return files;
    }

    /** The libraries in a module need not link, and are no beans. */
    private static Stream<Class<?>> load(String name) {
        try {
            return Stream.of(Class.forName(name, false, Thread.currentThread().getContextClassLoader()));
        } catch (ClassNotFoundException | LinkageError e) {
            return Stream.empty();
        }
    }
}
