package dev.mortise.it.identity;

import static dev.mortise.it.harness.Client.path;
import static dev.mortise.scripted.Reply.call;
import static dev.mortise.scripted.Reply.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.it.harness.Client;
import dev.mortise.it.harness.Collector;
import dev.mortise.it.harness.ModuleJar;
import dev.mortise.it.harness.Npm;
import dev.mortise.it.harness.Server;
import dev.mortise.it.harness.Span;
import dev.mortise.scripted.ScriptedServer;
import jakarta.json.JsonObject;
import jakarta.json.JsonString;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Follows the manual's recipe, which it reads from the manual. */
@Tag("services")
class KeycloakIT {
    private static final String REALM = "/admin/realms/shop";

    private static Keycloak keycloak;
    private static ScriptedServer model;
    private static Collector collector;
    private static Server server;

    @BeforeAll
    static void followTheRecipe() throws IOException {
        keycloak = new Keycloak();
        model = ScriptedServer.start();
        collector = new Collector();
        server = new Server("keycloak")
                .settings(model.settings("main"))
                .setting("mortise.jwt.claims", "email")
                .environment("OTEL_EXPORTER_OTLP_ENDPOINT", collector.url())
                .module(ModuleJar.named("mail").classes(MailBeans.class));
        recipe("properties")
                .replace("https://login.example.org", keycloak.url())
                .lines()
                .map(line -> line.split("=", 2))
                .forEach(pair -> server.setting(pair[0], pair[1]));
        server.start(); // before its issuer has a realm
        keycloak.awaitStart();
        Client admin = keycloak.admin();
        admin.post("/admin/realms", Map.of("realm", "shop", "enabled", true, "revokeRefreshToken", true))
                .expect(201);
        admin.post(
                        REALM + "/partialImport",
                        recipe("json")
                                .replace("https://agents.example.org/", "http://127.0.0.1:" + server.port() + "/"))
                .expect(200);
        admin.post(REALM + "/partialImport", """
                {"clients": [{"clientId": "payroll", "publicClient": true, "redirectUris": ["https://payroll.example.org/*"]}],
                 "roles": {"client": {"chat": [{"name": "member"}]}}}""").expect(200);
    }

    @AfterAll
    static void stop() throws IOException {
        keycloak.close();
        server.close();
        model.close();
        collector.close();
    }

    @Test
    void theFrontEndsAccessTokenHasTheRealmsRoles() throws Exception {
        addUser("ann", "mortise-user");
        addUser("guest", "offline_access");

        JsonObject me = signedIn("ann").get("/api/me").expect(200);

        assertThat(me.getString("name")).isEqualTo("ann");
        assertThat(me.getJsonArray("roles").getValuesAs(JsonString::getString)).contains("mortise-user");
        assertThat(signedIn("guest").get("/api/me").problem(403)).contains("mortise-user", "realm_access.roles");
    }

    @Test
    void noOtherTokenOfTheRealmIsAdmittedEvenAnAdmins() throws Exception {
        addUser("boss", "mortise-admin");
        JsonObject ours = keycloak.signIn("shop", "chat", "boss");

        bearing(ours, "access_token").get("/api/modules").expect(200);
        bearing(ours, "id_token").get("/api/me").problem(401);
        bearing(ours, "refresh_token").get("/api/me").problem(401);
        assertThat(bearing(keycloak.signIn("shop", "payroll", "boss"), "access_token")
                        .get("/api/me")
                        .problem(401))
                .as("the two audiences that the manual warns of")
                .containsPattern("audience, ('chat', 'account'|'account', 'chat')")
                .contains("mp.jwt.verify.audiences");
    }

    @Test
    void aRotatedKeyCountsWithoutARestart() throws Exception {
        addUser("kim", "mortise-user");
        JsonObject before = keycloak.signIn("shop", "chat", "kim");
        bearing(before, "access_token").get("/api/me").expect(200);

        keycloak.admin().post(REALM + "/components", """
                {"name": "newer", "providerId": "rsa-generated", "providerType": "org.keycloak.keys.KeyProvider",
                 "config": {"priority": ["1000"]}}""").expect(201);
        JsonObject after = keycloak.signIn("shop", "chat", "kim");

        assertThat(header(after)).isNotEqualTo(header(before));
        bearing(after, "access_token").get("/api/me").expect(200);
        bearing(before, "access_token").get("/api/me").expect(200);
    }

    @Test
    void aClaimReachesAToolAndIsNotServedAndTheRunDoesNotPassOnWithTheName() throws Exception {
        String account = addUser("lee", "mortise-user");
        Client lee = signedIn("lee");
        JsonObject run =
                lee.run("mailer", model.script(call("mail", "{}"), say("Done.")).input());
        lee.answer(run, true).expect(200);
        lee.ended(run);

        assertThat(lee.events(run).toString())
                .contains("somebody at example.org")
                .doesNotContain("lee@");
        assertThat(collector.wholeTrace(run)).map(Span::raw).isNotEmpty().noneMatch(span -> span.contains("lee@"));

        keycloak.admin().delete(account).expect(204);
        addUser("lee", "mortise-user");
        signedIn("lee").get(path(run)).problem(404);
    }

    /** The tests are in {@code sign-in.test.js}. */
    @Test
    void peopleSignInToTheConsoleAndStaySignedIn() {
        addUser("pat", "mortise-user");
        addUser("outsider", "offline_access");

        System.out.println(Npm.succeed(
                Map.of(
                        "URL",
                        "http://127.0.0.1:" + server.port(),
                        "PROVIDER",
                        keycloak.url(),
                        "PASSWORD",
                        Keycloak.PASSWORD),
                "node",
                "--test",
                "--test-reporter=spec",
                "src/test/js/console/sign-in.test.js"));
    }

    private static String recipe(String language) throws IOException {
        String page = Files.readString(Path.of(System.getProperty("mortise.project"), "docs", "identity.md"));
        return page.split("\n## Keycloak\n", -1)[1]
                .split("```" + language + "\n", -1)[1]
                .split("```", -1)[0];
    }

    /** Returns the user's path in the admin API. */
    private static String addUser(String name, String role) {
        String user = """
                {"users": [{"username": "%1$s", "enabled": true, "email": "%1$s@example.org", "firstName": "A", "lastName": "B",
                  "realmRoles": ["default-roles-shop", "%2$s"], "clientRoles": {"chat": ["member"]},
                  "credentials": [{"type": "password", "value": "%3$s"}]}]}""".formatted(name, role, Keycloak.PASSWORD);
        return REALM + "/users/"
                + keycloak.admin()
                        .post(REALM + "/partialImport", user)
                        .list("results")
                        .get(0)
                        .getString("id");
    }

    private static Client signedIn(String user) throws Exception {
        return bearing(keycloak.signIn("shop", "chat", user), "access_token");
    }

    private static Client bearing(JsonObject tokens, String kind) {
        return server.client().as(tokens.getString(kind));
    }

    /** It holds the id of the key. */
    private static String header(JsonObject tokens) {
        return tokens.getString("access_token").replaceFirst("\\..*", "");
    }
}
