package dev.mortise.http;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.nameMatching;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.mortise.http.problem.ErrorPageServlet;
import jakarta.servlet.AsyncContext;
import jakarta.servlet.WriteListener;
import jakarta.ws.rs.core.StreamingOutput;
import jakarta.ws.rs.ext.MessageBodyWriter;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String STREAM = "dev.mortise.http.stream";
    private static final JavaClasses WAR = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("dev.mortise.http");

    @Test
    void packagesFormNoCycles() {
        slices().matching("dev.mortise.(**)").should().beFreeOfCycles().check(WAR);
    }

    @Test
    void nothingStreamsThroughJakartaRest() {
        noClasses()
                .should()
                .dependOnClassesThat()
                .resideInAPackage("jakarta.ws.rs.sse")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(StreamingOutput.class, MessageBodyWriter.class)
                .check(WAR);
    }

    @Test
    void onlyTheStreamPackageWritesAResponseBitByBit() {
        noClasses()
                .that()
                .resideOutsideOfPackage(STREAM)
                .and()
                .doNotBelongToAnyOf(ErrorPageServlet.class)
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(AsyncContext.class, WriteListener.class)
                .orShould()
                .callMethodWhere(target(nameMatching("startAsync|getOutputStream|getWriter|getEntityStream")))
                .check(WAR);
    }
}
