package dev.mortise.core.machine;

import dev.mortise.api.Failure;
import dev.mortise.api.Settings;
import dev.mortise.api.User;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Which tenants a user can reach at all, whatever else they may do there. */
public final class Tenants {
    /** The ids of the admin token and of beans. */
    public static final Set<String> OPERATORS = Set.of("admin", "system");

    private static final int LONGEST = 100;

    private Tenants() {}

    /** A user reaches their own tenant. An admin who is outside all tenants reaches each. */
    public static boolean reaches(User user, Optional<String> tenant) {
        return user.tenant().equals(tenant) || reachesAll(user);
    }

    public static boolean areOn(Settings settings) {
        Settings jwt = settings.under("mortise.jwt");
        return Stream.concat(Stream.of("tenant", "tenant-claim"), jwt.keys().stream())
                .anyMatch(key ->
                        key.matches("(.*\\.)?tenant(-claim)?") && jwt.get(key).isPresent());
    }

    public static boolean reachesAll(User user) {
        return user.tenant().isEmpty() && user.hasRole(User.ADMIN);
    }

    /** The user's tenant as a column has it, where none is empty. */
    public static String of(User user) {
        return user.tenant().orElse("");
    }

    public static User checked(User user) {
        if (user.tenant()
                .filter(tenant -> !Identifiers.isValid(tenant) || tenant.length() > LONGEST)
                .isPresent()) {
            throw Failure.permanent(
                    Failure.INVALID,
                    "A tenant's name must have 1 to " + LONGEST + " characters, and no control character.");
        }
        return user;
    }
}
