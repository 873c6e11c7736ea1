package dev.mortise.discovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.api.Tool;
import dev.mortise.core.catalog.ToolDefinition;
import jakarta.annotation.security.DenyAll;
import jakarta.annotation.security.PermitAll;
import jakarta.annotation.security.RolesAllowed;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class RolesDiscoveryTest {
    @RegisterExtension
    final Container container = new Container();

    abstract static class Basics {
        @Tool("t")
        void inherited() {}

        @Tool("t")
        void overridden() {}
    }

    @ApplicationScoped
    @RolesAllowed("clerk")
    static class Desk extends Basics {
        @Tool("t")
        void ofClass() {}

        @Tool("t")
        @RolesAllowed({"manager", "owner"})
        void own() {}

        @Tool("t")
        @PermitAll
        void open() {}

        @Tool("t")
        @RolesAllowed("**")
        void anyUser() {}

        @Tool("t")
        @DenyAll
        void denied() {}

        @Tool("t")
        @RolesAllowed({})
        void noRole() {}

        @Override
        @RolesAllowed("auditor")
        void overridden() {}
    }

    @ApplicationScoped
    static class Undecided {
        @Tool("t")
        @PermitAll
        @DenyAll
        void both() {}
    }

    @Test
    void theNearestAnnotationHoldsAndAllowingNoRoleIsNotAllowingAll() {
        Map<String, Set<String>> roles = container.read(Desk.class).tools().stream()
                .collect(Collectors.toMap(
                        ToolDefinition::name, tool -> tool.spec().rolesAllowed()));

        assertThat(roles)
                .isEqualTo(Map.of(
                        "ofClass", Set.of("clerk"),
                        "inherited", Set.of("clerk"),
                        "overridden", Set.of("auditor"),
                        "own", Set.of("manager", "owner"),
                        "open", Set.of(),
                        "anyUser", Set.of(),
                        "denied", Set.of(AnnotatedRoles.NOBODY),
                        "noRole", Set.of(AnnotatedRoles.NOBODY)));
    }

    @Test
    void annotationsThatContradictEachOtherAreRefused() {
        assertThatThrownBy(() -> container.read(Undecided.class))
                .hasMessageContainingAll("Undecided.both", "keep only one");
    }
}
