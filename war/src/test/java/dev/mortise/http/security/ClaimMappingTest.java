package dev.mortise.http.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.api.Settings;
import dev.mortise.api.User;
import jakarta.json.Json;
import java.io.StringReader;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClaimMappingTest {
    private final Map<String, String> settings =
            new HashMap<>(Map.of("mp.jwt.verify.audiences", "mortise", "mortise.jwt.default-roles", "mortise-user"));

    private User user(String claims) {
        String json = "{'sub':'u1'," + claims + "}";
        return new ClaimMapping(
                        Settings.of(settings).under("mortise.jwt"),
                        Settings.of(settings).under("mp.jwt.verify"))
                .user(Json.createReader(new StringReader(json.replace('\'', '"')))
                        .readObject());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            roles                        | 'roles':['clerk'],'groups':['mortise-admin']     | clerk
            roles                        | 'roles':'not mortise-admin'                      | not mortise-admin
            scope                        | 'scope':'clerk  mortise-user'                    | clerk
            a.roles                      | 'a':{'roles':['clerk']}                          | clerk
            a.roles                      | 'a.roles':['clerk'],'a':{'roles':['inner']}      | clerk
            https://example.org/roles    | 'https://example.org/roles':['clerk']            | clerk
            https://example.org/a.roles  | 'https://example.org/a':{'roles':['clerk']}      | clerk
            access.my.app.roles          | 'access':{'my':{},'my.app':{'roles':['clerk']}}  | clerk
            absent, none, a.b, x, y      | 'none':null,'a':7,'x':['clerk'],'y':['clerk']    | clerk
            """)
    void rolesComeFromTheNamedClaimsAlone(String named, String claims, String role) {
        settings.put("mortise.jwt.roles-claim", named);

        assertThat(user(claims).roles()).containsExactlyInAnyOrder(role, "mortise-user");
    }

    @Test
    void aClaimThatIsNoListOfRolesIsNamed() {
        settings.put("mortise.jwt.roles-claim", "realm_access");

        assertThatThrownBy(() -> user("'realm_access':{'roles':['clerk']}"))
                .hasMessageContainingAll("realm_access", "mortise.jwt.roles-claim");
    }

    @Test
    void aTokenWithItsRolesElsewhereIsToldWhere() {
        settings.remove("mortise.jwt.default-roles");

        assertThatThrownBy(() -> user("'resource_access':{'chat':{'roles':['mortise-user']}}"))
                .hasMessageContainingAll("in groups", "resource_access.chat.roles", "mortise.jwt.roles-claim");
    }

    @Test
    void theNameComesFromTheNamedClaimAlone() {
        settings.put("mortise.jwt.name-claim", "staff.number");

        assertThat(user("'upn':'ann','staff':{'number':4711}").name()).isEqualTo("4711");
        assertThatThrownBy(() -> user("'upn':'ann'")).hasMessageContainingAll("staff.number", "mortise.jwt.name-claim");
        assertThatThrownBy(() -> user("'staff':{'number':'system'}")).hasMessageContaining("needs the role");
    }

    @Test
    void onlyTheListedClaimsAreKeptAndEachAsText() {
        assertThat(user("'tenant':'north'").claims()).isEmpty();

        settings.put("mortise.jwt.claims", "tenant, org.id, verified, teams, none, absent");
        User user = user("'tenant':'北','org':{'id':7},'verified':true,'teams':['a'],'none':null,'email':'a@b'");

        assertThat(user.claims())
                .isEqualTo(Map.of("tenant", "北", "org.id", "7", "verified", "true", "teams", "[\"a\"]"));
        assertThat(user.claim("email")).isEmpty();
    }

    @Test
    void defaultRolesNeedAnAudience() {
        settings.put("mp.jwt.verify.audiences", " , ");

        assertThatThrownBy(() -> new ClaimMapping(
                        Settings.of(settings).under("mortise.jwt"),
                        Settings.of(settings).under("mp.jwt.verify")))
                .hasMessageContainingAll("mortise.jwt.default-roles", "mp.jwt.verify.audiences");
    }
}
