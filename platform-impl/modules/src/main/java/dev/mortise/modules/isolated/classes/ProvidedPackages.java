package dev.mortise.modules.isolated.classes;

import dev.mortise.modules.port.FrameworkOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.osgi.framework.Constants;

/** The packages that a module gets from the server, whether it imports them or not, and even if it holds a copy. */
public final class ProvidedPackages {
    private static final List<String> ROOTS = List.of(
            "dev.mortise.api",
            "dev.mortise.spi",
            "jakarta",
            "org.eclipse.microprofile",
            "io.opentelemetry.api",
            "io.opentelemetry.context",
            "io.smallrye.faulttolerance.api",
            // The proxies that Weld defines in a bundle refer to its classes.
            "org.jboss.weld",
            "org.jspecify",
            "org.osgi.framework",
            "com.sun",
            "javax",
            "jdk",
            "org.ietf",
            "org.w3c",
            "org.xml",
            "sun");

    private static final Pattern API_JAR =
            Pattern.compile("(jakarta\\.|jspecify-|microprofile-|opentelemetry-|smallrye-fault-tolerance-api-).*");

    private ProvidedPackages() {}

    /** A class that the server lacks in one of these packages is still looked for in the bundle. */
    public static String bootDelegation() {
        return ROOTS.stream().map(root -> root + "," + root + ".*").collect(Collectors.joining(","));
    }

    static boolean covers(String className) {
        return ROOTS.stream().anyMatch(root -> className.startsWith(root + "."));
    }

    /** Package versions are not artifact versions, so they are read from the API JARs themselves. */
    public static String exports(FrameworkOptions options) throws IOException {
        String version = ";version=" + options.apiVersion().replaceFirst("-.*", "");
        List<String> clauses = new ArrayList<>(List.of("dev.mortise.api" + version, "dev.mortise.spi" + version));
        for (Path library : options.libraries()) {
            if (API_JAR.matcher(library.getFileName().toString()).matches()) {
                try (var jar = new JarFile(library.toFile())) {
                    String declared = jar.getManifest().getMainAttributes().getValue(Constants.EXPORT_PACKAGE);
                    clauses.add(declared != null ? declared : packagesOf(jar));
                }
            }
        }
        return String.join(",", clauses);
    }

    private static String packagesOf(JarFile jar) {
        return jar.stream()
                .map(JarEntry::getName)
                .filter(name -> name.endsWith(".class") && name.contains("/") && !name.startsWith("META-INF/"))
                .map(name -> name.substring(0, name.lastIndexOf('/')).replace('/', '.'))
                .distinct()
                .collect(Collectors.joining(","));
    }
}
