package dev.mortise.http.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.api.Failure;
import dev.mortise.api.Settings;
import dev.mortise.api.User;
import dev.mortise.http.problem.HttpProblem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The manual's settings for Entra and Auth0, with a mock in place of the provider's host. */
class ProvidersTest {
    private final MockIssuer issuer;
    private BearerAuthenticator authenticator;

    @TempDir
    Path home;

    ProvidersTest() throws Exception {
        issuer = new MockIssuer();
    }

    @AfterEach
    void stop() {
        issuer.close();
    }

    @Test
    void entrasUsersAndApplicationsGetTheirAppRoles() throws Exception {
        String iss = follow("Microsoft Entra ID", "/TENANT_ID/v2.0", "/TENANT_ID/v2.0");
        String token = "{'ver':'2.0','tid':'TENANT_ID','iss':'" + iss + "','azp':'front-end',%s}";
        String ann =
                "'sub':'kQ3-x_9','oid':'7d1c','preferred_username':'ann@example.org','scp':'access','groups':['0b6e'],";

        assertThat(identify(token.formatted(ann + "'aud':'CLIENT_ID','roles':['mortise-user']")))
                .isEqualTo(User.of("ann@example.org", "mortise-user").withId("kQ3-x_9"));
        assertThat(identify(token.formatted("'sub':'5e2a','aud':'CLIENT_ID','roles':['mortise-admin']")))
                .isEqualTo(User.of("5e2a", User.ADMIN));
        assertRefused(token.formatted("'sub':'any-application','aud':'CLIENT_ID'"), "mortise-user", "in roles");
        assertRefused(token.formatted(ann + "'aud':'payroll','roles':['mortise-user']"), "'payroll'", "audiences");
    }

    @Test
    void entrasOlderTokenIsToldOfBothItsIssuerAndItsAudience() throws Exception {
        follow("Microsoft Entra ID", "/TENANT_ID/v2.0", "/TENANT_ID/v2.0");

        assertRefused(
                "{'ver':'1.0','iss':'https://sts.windows.net/TENANT_ID/','aud':'api://CLIENT_ID','sub':'k','roles':['mortise-user']}",
                "'https://sts.windows.net/TENANT_ID/', which is not mp.jwt.verify.issuer",
                "'api://CLIENT_ID'",
                "mp.jwt.verify.audiences");
    }

    @Test
    void auth0sUsersGetTheirPermissions() throws Exception {
        String iss = follow("Auth0", "", "/");
        String token = "{'iss':'" + iss + "','sub':'auth0|64f1c2','azp':'front-end','scope':'openid',%s}";
        String ours = "'aud':['https://agents.example.org','" + iss + "userinfo']";

        assertThat(identify(token.formatted(ours + ",'permissions':['mortise-user']")))
                .isEqualTo(User.of("auth0|64f1c2", "mortise-user"));
        assertRefused(token.formatted(ours + ",'permissions':[]"), "in permissions", "mortise.jwt.default-roles");
        assertRefused(
                token.formatted(ours + ",'https://example.org/roles':['mortise-user']"),
                "It has one in https://example.org/roles",
                "mortise.jwt.roles-claim");
        assertRefused(
                token.formatted(
                        "'aud':['https://pay.example.org','" + iss + "userinfo'],'permissions':['mortise-user']"),
                "another audience");
    }

    @Test
    void anOpaqueTokenIsToldToAskForAnAudience() throws Exception {
        follow("Auth0", "", "/");

        assertThatThrownBy(() -> authenticator.authenticate("Bearer kPoPMRYrCEoYO6s5"))
                .hasMessageContainingAll("opaque", "mp.jwt.verify.audiences")
                .hasMessageNotContaining("kPoPMRYrCEoYO6s5");
        assertThatThrownBy(() ->
                        authenticator.authenticate("Bearer eyJhbGciOiJkaXIiLCJlbmMiOiJBMjU2R0NNIn0..aXY.dGV4dA.dGFn"))
                .hasMessageContainingAll("encrypted", "mp.jwt.verify.audiences");
    }

    @Test
    void anIssuerThatIsAwayStopsNeitherTheStartNorTheAdmin() throws Exception {
        String iss = follow("Auth0", "", "/");
        issuer.close();

        assertThat(authenticator
                        .authenticate("Bearer " + Files.readString(home.resolve("token")))
                        .name())
                .isEqualTo("admin");
        assertThatThrownBy(() -> identify("{'iss':'" + iss + "','aud':'https://agents.example.org','sub':'a'}"))
                .hasMessageContaining("mp.jwt.verify.issuer")
                .isInstanceOfSatisfying(
                        Failure.class, failure -> assertThat(failure.code()).isEqualTo(Failure.UNAVAILABLE));
    }

    @Test
    void aDocumentOfAnotherIssuerGivesNoKeys() {
        issuer.publish("", issuer.url() + "/");

        assertThatThrownBy(KeySource.discoveredAt(issuer.url())::fetch)
                .hasMessageContainingAll(
                        "issuer '" + issuer.url() + "/'", "mp.jwt.verify.issuer is '" + issuer.url() + "'");
    }

    @Test
    void whatIsWrongWithADocumentOrItsKeysIsNamed() {
        String document = "/.well-known/openid-configuration";
        KeySource source = KeySource.discoveredAt(issuer.url());
        assertThatThrownBy(source::fetch).isInstanceOf(IOException.class).hasMessageContaining(document);

        for (String page : new String[] {"<html>Sign in</html>", "[]", "null"}) {
            issuer.pages.put(document, page);
            assertThatThrownBy(source::fetch).isInstanceOf(IOException.class).hasMessageContaining(document);
        }
        issuer.pages.put(document, "{\"issuer\":\"" + issuer.url() + "\",\"jwks_uri\":\"" + home.toUri() + "\"}");
        assertThatThrownBy(source::fetch).hasMessageContaining("mp.jwt.verify.publickey.location");

        issuer.publish("", issuer.url());
        issuer.pages.put("/keys", "{\"keys\":7}");
        assertThatThrownBy(source::fetch).isInstanceOf(IOException.class).hasMessageContaining("jwks_uri");
    }

    /** Starts with the settings under a heading of the manual, and returns the issuer's name. */
    private String follow(String heading, String path, String issuerPath) throws IOException {
        String section = Files.readString(Path.of("../docs/identity.md")).split("\n## " + heading + "\n", -1)[1];
        Map<String, String> settings = section.split("```(properties)?\n", -1)[1]
                .lines()
                .map(line -> line.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
        settings.compute("mp.jwt.verify.issuer", (key, url) -> url.replaceFirst("^https://[^/]+", issuer.url()));
        issuer.publish(path, issuer.url() + issuerPath);
        authenticator = new BearerAuthenticator(
                Settings.of(settings),
                home.resolve("token"),
                (named, iss, subject) -> named.withId(subject.orElseThrow()),
                token -> {});
        return issuer.url() + issuerPath;
    }

    private User identify(String claims) throws Exception {
        return authenticator.authenticate("Bearer " + issuer.token(claims));
    }

    private void assertRefused(String claims, String... words) {
        assertThatThrownBy(() -> identify(claims))
                .isInstanceOfAny(HttpProblem.class, Failure.class)
                .hasMessageContainingAll(words);
    }
}
