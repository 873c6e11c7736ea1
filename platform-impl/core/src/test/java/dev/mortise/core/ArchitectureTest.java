package dev.mortise.core;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.mortise.api.Hook;
import dev.mortise.api.Model;
import dev.mortise.api.RequestProcessor;
import dev.mortise.api.ResponseProcessor;
import dev.mortise.api.Router;
import dev.mortise.core.catalog.Boundary;
import dev.mortise.core.catalog.ToolDefinition;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    static final JavaClasses CORE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.mortise.core");

    static final Map<String, List<String>> MAY_IMPORT = Map.of(
            "machine", List.of(),
            "catalog", List.of(),
            "journal", List.of("machine"),
            "policy", List.of(),
            "step", List.of("machine", "catalog", "policy"),
            "engine", List.of("machine", "catalog", "journal", "policy", "step"),
            "schedule", List.of("engine"),
            "telemetry", List.of("engine", "machine"));

    static String[] packages(Stream<String> names) {
        return names.map(name -> "dev.mortise.core." + name + "..").toArray(String[]::new);
    }

    @Test
    void eachPackageImportsOnlyWhatItMay() {
        classes()
                .should()
                .resideInAnyPackage(packages(MAY_IMPORT.keySet().stream()))
                .check(CORE);
        MAY_IMPORT.forEach((name, allowed) -> noClasses()
                .that()
                .resideInAnyPackage(packages(Stream.of(name)))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(packages(
                        MAY_IMPORT.keySet().stream().filter(other -> !other.equals(name) && !allowed.contains(other))))
                .check(CORE));
    }

    @Test
    void theCoreKnowsNoContainer() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "jakarta.enterprise..", "jakarta.inject..", "jakarta.servlet..", "jakarta.ws..", "org.osgi..")
                .check(CORE);
    }

    @Test
    void theMachineHasNoInputOutputClockOrRandomness() {
        noClasses()
                .that()
                .resideInAPackage("..machine")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "java.io..",
                        "java.nio..",
                        "java.net..",
                        "java.sql..",
                        "java.util.concurrent..",
                        "java.util.logging..",
                        "java.security..")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(System.class, Thread.class, Clock.class, InstantSource.class, Random.class, UUID.class)
                .orShould()
                .callMethod(Instant.class, "now")
                .check(CORE);
    }

    @Test
    void onlyStepsCallExtensionCode() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..step")
                .and()
                .doNotBelongToAnyOf(Boundary.class)
                .should()
                .accessClassesThat()
                .belongToAnyOf(
                        Hook.class,
                        Model.class,
                        RequestProcessor.class,
                        ResponseProcessor.class,
                        Router.class,
                        ToolDefinition.Body.class)
                .orShould()
                .callMethod(Boundary.class, "enter", Callable.class)
                .orShould()
                .callMethod(Boundary.class, "run", Runnable.class)
                .check(CORE);
    }
}
