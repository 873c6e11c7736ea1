package dev.mortise.http.security;

import dev.mortise.api.Failure;
import dev.mortise.api.Settings;
import dev.mortise.api.User;
import jakarta.json.JsonArray;
import jakarta.json.JsonNumber;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Makes a user of a verified token's claims, as the {@code mortise.jwt.*} settings say, and admits them or says why not. */
final class ClaimMapping {
    private static final String ROLES_CLAIM = "roles-claim";
    private static final String NAME_CLAIM = "name-claim";
    private static final String DEFAULT_ROLES = "default-roles";
    private static final String TENANT_CLAIM = "tenant-claim";
    private static final String TENANT = "tenant";
    private static final String USER_ROLE = "mortise-user";
    private static final Set<String> ADMITTING_ROLES = Set.of(USER_ROLE, User.ADMIN);
    /** The owners of runs that the admin token and beans start. */
    private static final Set<String> RESERVED_NAMES = Set.of(AdminToken.USER, "system");
    /** OAuth writes these as one string with spaces. In any other claim, a space may be part of a role's name. */
    private static final Set<String> SCOPE_CLAIMS = Set.of("scope", "scp");

    private final Settings settings;
    private final Optional<String> tenantClaim;
    private final Optional<String> fixedTenant;
    private final List<String> nameClaims;
    private final List<String> roleClaims;
    private final List<String> defaultRoles;
    private final List<String> keptClaims;

    ClaimMapping(Settings settings, Settings verify) {
        this.settings = settings;
        tenantClaim = settings.get(TENANT_CLAIM);
        fixedTenant = settings.get(TENANT);
        if (tenantClaim.isPresent() && fixedTenant.isPresent()) {
            throw new IllegalArgumentException(
                    "Set " + settings.fullKey(TENANT_CLAIM) + " or " + settings.fullKey(TENANT) + ", not both");
        }
        nameClaims = listOr(settings.list(NAME_CLAIM), "upn", "preferred_username", "sub");
        roleClaims = listOr(settings.list(ROLES_CLAIM), "groups");
        defaultRoles = settings.list(DEFAULT_ROLES);
        keptClaims = settings.list("claims");
        if (!defaultRoles.isEmpty() && verify.list("audiences").isEmpty()) {
            throw new IllegalArgumentException(
                    settings.fullKey(DEFAULT_ROLES) + " needs " + verify.fullKey("audiences") + "."
                            + " Without an audience, tokens that the issuer made for other applications would get those roles too.");
        }
    }

    boolean hasTenants() {
        return tenantClaim.isPresent() || fixedTenant.isPresent();
    }

    User user(JsonObject claims) {
        Map<String, String> kept = new HashMap<>();
        keptClaims.forEach(claim -> find(claims, claim).ifPresent(value -> kept.put(claim, text(value))));
        List<String> roles = Stream.concat(
                        defaultRoles.stream(), roleClaims.stream().flatMap(claim -> roles(claims, claim)))
                .toList();
        User user = User.of(name(claims), roles).withClaims(kept);
        if (roles.stream().noneMatch(ADMITTING_ROLES::contains)) {
            throw Failure.permanent(Failure.FORBIDDEN, missingRole(claims));
        }
        if (RESERVED_NAMES.contains(user.name()) && !user.hasRole(User.ADMIN)) {
            throw Failure.permanent(
                    Failure.FORBIDDEN,
                    "The name '" + user.name() + "' needs the role " + User.ADMIN + ". " + settings.fullKey(NAME_CLAIM)
                            + " can name users by another claim.");
        }
        return fixedTenant
                .or(() -> tenantClaim.map(claim -> tenant(claims, claim)))
                .map(user::inTenant)
                .orElse(user);
    }

    private String name(JsonObject claims) {
        return nameClaims.stream()
                .flatMap(claim -> find(claims, claim).stream())
                .filter(value -> value instanceof JsonString || value instanceof JsonNumber)
                .map(ClaimMapping::text)
                .filter(name -> !name.isBlank())
                .findFirst()
                .orElseThrow(() -> BearerAuthenticator.rejected(
                        "The JWT names no user: it has no text in " + String.join(" or ", nameClaims) + ". Set "
                                + settings.fullKey(NAME_CLAIM) + " to a claim that it has."));
    }

    /** Keycloak gives a user's organizations as a list. A token without a tenant is refused, since it would be outside them all. */
    private String tenant(JsonObject claims, String claim) {
        JsonValue value = find(claims, claim).orElse(JsonValue.NULL);
        JsonValue one = value instanceof JsonArray several && several.size() == 1 ? several.get(0) : value;
        if ((one instanceof JsonString || one instanceof JsonNumber)
                && !text(one).isBlank()) {
            return text(one);
        }
        throw Failure.permanent(
                Failure.FORBIDDEN,
                "The JWT must name exactly one tenant in the claim " + claim + ", as " + settings.fullKey(TENANT_CLAIM)
                        + " asks.");
    }

    private Stream<String> roles(JsonObject claims, String claim) {
        JsonValue value = find(claims, claim).orElse(JsonValue.EMPTY_JSON_ARRAY);
        if (value instanceof JsonString one) {
            return (SCOPE_CLAIMS.contains(claim) ? Stream.of(one.getString().split(" ")) : Stream.of(one.getString()))
                    .filter(role -> !role.isBlank());
        }
        if (value instanceof JsonArray several && several.stream().allMatch(JsonString.class::isInstance)) {
            return several.stream().map(ClaimMapping::text);
        }
        throw BearerAuthenticator.rejected("The JWT's claim " + claim
                + " is neither a string nor a list of strings. Set " + settings.fullKey(ROLES_CLAIM)
                + " to the claim that lists the roles, with dots for one inside another.");
    }

    private String missingRole(JsonObject claims) {
        String missing = "The JWT has neither the role " + USER_ROLE + " nor " + User.ADMIN + " in "
                + String.join(" or ", roleClaims) + ". ";
        return missing
                + claimsWithARole(claims)
                        .findFirst()
                        .map(claim -> "It has one in " + claim + ", which counts once " + settings.fullKey(ROLES_CLAIM)
                                + " lists it.")
                        .orElse("Give the user one at the issuer, in a claim that " + settings.fullKey(ROLES_CLAIM)
                                + " lists, or admit all users with " + settings.fullKey(DEFAULT_ROLES) + "=" + USER_ROLE
                                + ".");
    }

    private static Stream<String> claimsWithARole(JsonObject claims) {
        return claims.entrySet().stream().flatMap(claim -> {
            if (claim.getValue() instanceof JsonObject inner) {
                return claimsWithARole(inner).map(path -> claim.getKey() + "." + path);
            }
            return claim.getValue() instanceof JsonArray values
                            && values.stream().map(ClaimMapping::text).anyMatch(ADMITTING_ROLES::contains)
                    ? Stream.of(claim.getKey())
                    : Stream.empty();
        });
    }

    /** By the whole name, or else as a path. Its steps may hold dots themselves, as a URL or a client's id does. */
    private static Optional<JsonValue> find(JsonObject claims, String name) {
        Optional<JsonValue> found =
                Optional.ofNullable(claims.get(name)).filter(value -> !value.equals(JsonValue.NULL));
        for (int dot = name.indexOf('.'); dot >= 0 && found.isEmpty(); dot = name.indexOf('.', dot + 1)) {
            if (claims.get(name.substring(0, dot)) instanceof JsonObject inner) {
                found = find(inner, name.substring(dot + 1));
            }
        }
        return found;
    }

    private static String text(JsonValue value) {
        return value instanceof JsonString string ? string.getString() : value.toString();
    }

    private static List<String> listOr(List<String> given, String... defaults) {
        return given.isEmpty() ? List.of(defaults) : given;
    }
}
