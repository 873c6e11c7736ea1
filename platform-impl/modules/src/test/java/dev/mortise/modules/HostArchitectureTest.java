package dev.mortise.modules;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.Map.entry;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HostArchitectureTest {
    static final String ROOT = "dev.mortise.modules";
    static final JavaClasses HOST = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages(ROOT);

    /** The root package is the empty name. */
    static final Map<String, List<String>> MAY_IMPORT = Map.ofEntries(
            entry(
                    "",
                    List.of(
                            "activation",
                            "archive",
                            "candidate",
                            "config",
                            "loading",
                            "port",
                            "source",
                            "store",
                            "yaml")),
            entry("activation", List.of("archive", "candidate", "config", "loading", "port", "store")),
            entry("store", List.of("archive", "candidate", "graph", "loading", "yaml")),
            entry("loading", List.of("archive", "candidate", "config", "graph", "port")),
            entry("source", List.of("archive", "candidate", "config", "graph", "port", "yaml")),
            entry("candidate", List.of("archive")),
            entry("archive", List.of("config", "port", "yaml")),
            entry("yaml", List.of("port")),
            entry("config", List.of()),
            entry("graph", List.of()),
            entry("port", List.of()),
            entry("isolated", List.of()),
            entry("isolated.osgi", List.of("isolated.cdi", "isolated.classes", "port")),
            entry("isolated.cdi", List.of("isolated.classes", "port")),
            entry("isolated.classes", List.of("port")));

    static String[] packages(Stream<String> names) {
        return names.map(name -> name.isEmpty() ? ROOT : ROOT + "." + name).toArray(String[]::new);
    }

    @Test
    void eachPackageImportsOnlyWhatItMay() {
        classes()
                .should()
                .resideInAnyPackage(packages(MAY_IMPORT.keySet().stream()))
                .check(HOST);
        MAY_IMPORT.forEach((name, allowed) -> noClasses()
                .that()
                .resideInAnyPackage(packages(Stream.of(name)))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages(
                        MAY_IMPORT.keySet().stream().filter(other -> !other.equals(name) && !allowed.contains(other))))
                .check(HOST));
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.mortise.(**)").should().beFreeOfCycles().check(HOST);
    }

    @Test
    void onlyTheIsolatedPartKnowsFelixWeldAndCdi() {
        noClasses()
                .that()
                .resideOutsideOfPackage(ROOT + ".isolated..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.osgi..",
                        "org.apache.felix..",
                        "org.jboss.weld..",
                        "jakarta.enterprise..",
                        "org.eclipse.microprofile.config..",
                        "dev.mortise.discovery..")
                .check(HOST);
    }
}
