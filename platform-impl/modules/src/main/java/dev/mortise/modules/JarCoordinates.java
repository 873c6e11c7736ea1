package dev.mortise.modules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.jar.Attributes;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Finds a JAR's name and version. The name decides what it upgrades, so it must outlast a change of version. */
final class JarCoordinates {
    /** A JAR that nothing else names is named after its first class that mentions the first of these. */
    static final List<String> TELLING_TYPES = List.of(
            "dev/mortise/api/Agent", "dev/mortise/api/Tool;", "dev/mortise/api/Hook", "dev/mortise/api/", "java/");

    private static final Pattern FILE = Pattern.compile("(?is)(.*?)(?:[-_ ]v?(\\d+\\.\\d.*))?\\.jar");
    private static final Pattern CLAUSE = Pattern.compile("(?:[^,\"]++|\"[^\"]*+\")++");
    private static final int LONGEST_POM = 1 << 20;

    private final Attributes headers;
    private final Properties maven;
    private final Optional<Matcher> file;
    private final Map<String, String> firstClasses;

    JarCoordinates(ZipFile jar, Attributes headers, @Nullable String fileName, Map<String, String> firstClasses)
            throws IOException {
        this.headers = headers;
        this.maven = ownCoordinates(jar);
        this.file = Optional.ofNullable(fileName).map(FILE::matcher).filter(Matcher::matches);
        this.firstClasses = firstClasses;
    }

    String name() {
        return firstOf(Stream.concat(
                        Stream.of(
                                clauses(headers.getValue("Bundle-SymbolicName")).stream()
                                        .findFirst(),
                                Optional.ofNullable(headers.getValue("Automatic-Module-Name")),
                                Optional.ofNullable(maven.getProperty("artifactId")),
                                file.map(name -> name.group(1)
                                        .replaceAll("[^\\p{L}\\p{M}\\p{N}._]+", "-")
                                        .replaceAll("^-|-$", ""))),
                        TELLING_TYPES.stream().map(type -> Optional.ofNullable(firstClasses.get(type)))))
                .orElseThrow(() -> new ModuleRefused("The JAR has no name. Give it a Bundle-SymbolicName."));
    }

    String version() {
        return firstOf(Stream.of(
                        Optional.ofNullable(headers.getValue("Bundle-Version")),
                        Optional.ofNullable(maven.getProperty("version")),
                        Optional.ofNullable(headers.getValue("Implementation-Version")),
                        file.map(name -> name.group(2))))
                .orElse("0.0.0");
    }

    /** The names in an OSGi header, without their attributes. */
    static List<String> clauses(@Nullable String header) {
        return CLAUSE.matcher(requireNonNullElse(header, ""))
                .results()
                .flatMap(clause -> Stream.of(clause.group().split(";")).takeWhile(part -> !part.contains("=")))
                .map(name -> name.replace("\"", "").strip())
                .filter(name -> !name.isEmpty())
                .toList();
    }

    /** Orders versions by their numbers, so that 1.10 follows 1.9. */
    static int compareVersions(String one, String other) {
        return Arrays.compare(numbers(one), numbers(other));
    }

    private static BigDecimal[] numbers(String version) {
        return Stream.of(version.split("\\D+"))
                .filter(digits -> !digits.isEmpty())
                .map(BigDecimal::new)
                .toArray(BigDecimal[]::new);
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
            return new String(content.readNBytes(LONGEST_POM), UTF_8);
        }
    }
}
