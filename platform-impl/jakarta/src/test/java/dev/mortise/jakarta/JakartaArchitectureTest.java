package dev.mortise.jakarta;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

/** All of it compiles on one class path, and runs in two class loaders that have different libraries. */
class JakartaArchitectureTest {
    private static final JavaClasses ALL = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.mortise.jakarta");

    @Test
    void whatAllModulesShareKnowsNothingOfCdi() {
        noClasses()
                .that()
                .resideInAnyPackage("..jakarta.server", "..jakarta.data")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "jakarta.enterprise..", "jakarta.interceptor..", "dev.mortise.discovery..", "..jakarta.tools")
                .check(ALL);
    }

    @Test
    void whatTheApplicationLoadsNeedsNoneOfTheNestedLibraries() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..jakarta.container..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(
                        "org.jboss..",
                        "org.hibernate..",
                        "jakarta.persistence..",
                        "jakarta.validation..",
                        "jakarta.ws..",
                        "..jakarta.container..")
                .check(ALL);
    }

    @Test
    void packagesFormNoCycle() {
        slices().matching("dev.mortise.jakarta.(**)").should().beFreeOfCycles().check(ALL);
    }
}
