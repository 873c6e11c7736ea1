package dev.mortise.modules.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.mortise.modules.port.UnusableModule;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Finds a JAR's name and version. The name decides what it upgrades, so it must outlast a change of version. */
final class JarCoordinates {
    /** A JAR that nothing else names is named after its first class that mentions the first of these. */
    static final List<String> MARKER_TYPES = List.of(
            "dev/mortise/api/Agent", "dev/mortise/api/Tool;", "dev/mortise/api/Hook", "dev/mortise/api/", "java/");

    private static final Pattern FILE = Pattern.compile("(?is)(.*?)(?:[-_ ]v?(\\d+\\.\\d.*))?\\.jar");
    private static final int MAX_POM_BYTES = 1 << 20;

    private final JarManifest manifest;
    private final Properties maven;
    private final Optional<Matcher> file;
    private final Map<String, String> firstClasses;

    JarCoordinates(ZipFile jar, JarManifest manifest, @Nullable String fileName, Map<String, String> firstClasses)
            throws IOException {
        this.manifest = manifest;
        this.maven = ownCoordinates(jar);
        this.file = Optional.ofNullable(fileName).map(FILE::matcher).filter(Matcher::matches);
        this.firstClasses = firstClasses;
    }

    /** @param known says which names are in use, so that a JAR upgrades an earlier upload that came without its file's name */
    String name(Predicate<String> known) {
        Optional<String> ofFile = firstOf(Stream.of(file.map(name ->
                name.group(1).replaceAll("[^\\p{L}\\p{M}\\p{N}._]+", "-").replaceAll("^-|-$", ""))));
        Optional<String> ofClass =
                firstOf(MARKER_TYPES.stream().map(type -> Optional.ofNullable(firstClasses.get(type))));
        return firstOf(Stream.of(
                        manifest.names("Bundle-SymbolicName").stream().findFirst(),
                        manifest.value("Automatic-Module-Name"),
                        Optional.ofNullable(maven.getProperty("artifactId")),
                        ofFile.filter(known),
                        ofClass.filter(known),
                        ofFile,
                        ofClass))
                .orElseThrow(() -> new UnusableModule("The JAR has no name. Give it a Bundle-SymbolicName."));
    }

    String version() {
        return firstOf(Stream.of(
                        manifest.value("Bundle-Version"),
                        Optional.ofNullable(maven.getProperty("version")),
                        manifest.value("Implementation-Version"),
                        file.map(name -> name.group(2))))
                .orElse("0.0.0");
    }

    private static Optional<String> firstOf(Stream<Optional<String>> choices) {
        return choices.flatMap(Optional::stream)
                .map(choice -> choice.replaceAll("\\p{Cntrl}", "").strip())
                .filter(choice -> !choice.isEmpty())
                .findFirst();
    }

    /** A shaded JAR also holds its libraries' coordinates. Its own are those whose POM depends on the API. */
    private static Properties ownCoordinates(ZipFile jar) throws IOException {
        var coordinates = new Properties();
        for (ZipEntry pom : Collections.list(jar.entries())) {
            String path = pom.getName();
            if (path.matches("META-INF/maven/(?!dev\\.mortise/)[^/]+/[^/]+/pom\\.xml")
                    && text(jar, pom).contains("dev.mortise")) {
                ZipEntry properties = jar.getEntry(path.replaceFirst("xml$", "properties"));
                if (properties != null) {
                    coordinates.load(new StringReader(text(jar, properties)));
                    break;
                }
            }
        }
        return coordinates;
    }

    private static String text(ZipFile jar, ZipEntry entry) throws IOException {
        try (InputStream content = jar.getInputStream(entry)) {
            return new String(content.readNBytes(MAX_POM_BYTES), UTF_8);
        }
    }
}
