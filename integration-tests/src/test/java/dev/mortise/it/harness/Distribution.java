package dev.mortise.it.harness;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The built zip, unpacked once into a folder with a space in its name, and the folders that tests write in. */
public final class Distribution {
    private static final Path WORK = emptied(Path.of(System.getProperty("mortise.work")));
    private static final Path ROOT = unpackInto(newFolder("distribution"));

    private Distribution() {}

    /** The folder that holds {@code bin}, {@code sdk} and {@code library}. */
    public static Path root() {
        return ROOT;
    }

    /** The names of the library's examples. */
    public static List<String> examples() {
        return Io.get(() -> {
            try (Stream<Path> jars = Files.list(ROOT.resolve("library"))) {
                return jars.map(jar -> jar.getFileName().toString().replaceFirst("\\.jar$", ""))
                        .filter(name -> name.startsWith("example-"))
                        .sorted()
                        .toList();
            }
        });
    }

    /** A new folder below {@code target/servers}, where it stays until the next build for a look at the logs. */
    public static Path newFolder(String name) {
        return Io.get(() -> Files.createTempDirectory(WORK, name + " "));
    }

    /** {@code bin/mortise}, on the tests' JDK and with none of the machine's keys or settings. */
    public static ProcessBuilder command(Map<String, String> environment, List<String> arguments) {
        boolean windows = System.getProperty("os.name").startsWith("Windows");
        var command = new ProcessBuilder(new ArrayList<>(arguments));
        command.command()
                .add(
                        0,
                        ROOT.resolve(windows ? "bin/mortise.cmd" : "bin/mortise")
                                .toString());
        command.environment().keySet().retainAll(Set.of("PATH", "Path", "SystemRoot", "LANG"));
        command.environment().put("JAVA_HOME", System.getProperty("java.home"));
        command.environment().putAll(environment);
        return command;
    }

    /** Returns the new copy's root. */
    public static Path unpackInto(Path folder) {
        Io.run(() -> {
            try (var zip = new ZipFile(System.getProperty("mortise.zip"))) {
                for (ZipEntry entry : zip.stream().toList()) {
                    Path file = folder.resolve(entry.getName());
                    Files.createDirectories(entry.isDirectory() ? file : file.getParent());
                    if (!entry.isDirectory()) {
                        Files.copy(zip.getInputStream(entry), file);
                    }
                }
            }
        });
        folder.resolve("mortise/bin/mortise").toFile().setExecutable(true, false);
        return folder.resolve("mortise");
    }

    private static Path emptied(Path folder) {
        Io.run(() -> {
            try (Stream<Path> tree = Files.walk(Files.createDirectories(folder))) {
                for (Path old : tree.skip(1).sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(old);
                }
            }
        });
        return folder.toAbsolutePath().normalize();
    }
}
