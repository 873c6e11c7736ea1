package dev.mortise.simulation.world;

import dev.mortise.api.User;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Somebody with an account. Their subject stays, while their name and roles can change. */
public final class Person {
    final String subject;
    final Set<String> roles;
    String name;
    /** Absent on a server without tenants. */
    String tenant;
    /** As they last signed in, if they have. */
    User user;

    Person(String subject, String name, String... roles) {
        this.subject = subject;
        this.name = name;
        this.roles = new HashSet<>(List.of(roles));
    }

    public boolean hasRole(String role) {
        return roles.contains(role);
    }

    public String name() {
        return name;
    }

    /** Whether they may see and steer what the other has. */
    public boolean oversees(Person other) {
        return this == other || (isAdmin() && isColleagueOf(other));
    }

    public boolean isColleagueOf(Person other) {
        return Objects.equals(tenant, other.tenant);
    }

    public boolean isAdmin() {
        return hasRole(User.ADMIN);
    }

    @Override
    public String toString() {
        return name + " (" + subject + ")";
    }
}
