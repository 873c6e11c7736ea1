package dev.mortise.modules.isolated.classes;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.osgi.framework.Constants;
import org.osgi.framework.wiring.BundleWiring;

/** Finds the references in a module's code that the JVM would fail on only once a run reaches them. */
final class LinkageCheck {
    private final ClassLoader loader;
    private final String apiVersion;
    private final Set<String> declaredImports;
    private final Map<String, Boolean> loadable = new HashMap<>();

    LinkageCheck(BundleWiring wiring, String apiVersion) {
        this.loader = wiring.getClassLoader();
        this.apiVersion = apiVersion;
        String imports = wiring.getBundle().getHeaders("").get(Constants.IMPORT_PACKAGE);
        this.declaredImports = Pattern.compile("[,;\\s]+")
                .splitAsStream(requireNonNullElse(imports, ""))
                .filter(name -> !name.isEmpty())
                .collect(Collectors.toSet());
    }

    Stream<String> missingInApi(ClassFile file) {
        return Stream.concat(
                        file.apiReferences().stream(),
                        file.allAnnotations()
                                .map(type -> new SymbolReference(type, "", ""))
                                .filter(SymbolReference::isOfApi))
                .filter(reference -> !reference.exists())
                .map(reference -> file.name() + " was compiled against another version of the API: it uses " + reference
                        + " in a form that this server's API " + apiVersion
                        + " lacks. Compile it against that version, or upgrade the server.")
                .distinct();
    }

    /** A package that the manifest imports, in a bundle that has resolved, is present or optional. */
    Stream<String> missingClasses(ClassFile file) {
        return file.calledTypes().stream()
                .filter(type -> !declaredImports.contains(ClassFile.packageOf(type)))
                .filter(type -> !loadable.computeIfAbsent(type, this::isLoadable))
                .map(type -> file.name() + " cannot run: " + FailureMessages.missing(type));
    }

    private boolean isLoadable(String type) {
        try {
            loader.loadClass(type);
            return true;
        } catch (ClassNotFoundException | LinkageError e) {
            return false;
        }
    }
}
