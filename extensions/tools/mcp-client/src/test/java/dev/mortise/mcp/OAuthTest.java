package dev.mortise.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.Run;
import dev.mortise.api.RunRequest;
import dev.mortise.api.Settings;
import dev.mortise.api.ToolCall;
import dev.mortise.api.User;
import dev.mortise.mcp.http.HttpTaskRunner;
import dev.mortise.mcp.oauth.AccessTokenCache;
import dev.mortise.mcp.oauth.OAuthClient;
import dev.mortise.mcp.oauth.TokenEndpoint;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OAuthTest extends OnEngine {
    @AutoClose
    final MockServer mock = new MockServer();

    @AutoClose
    final MockIssuer issuer = new MockIssuer();

    @BeforeEach
    void configure() {
        mock.admits = credentials -> issuer.valid.contains(credentials.replace("Bearer ", ""));
        set("a.url", mock.url() + "?key=not-for-the-issuer");
        set("a.oauth.issuer", issuer.url() + "/");
        set("a.oauth.client-id", "agents");
        set("a.oauth.client-secret", MockIssuer.SECRET);
    }

    @Test
    void oneTokenIsAskedForThisServerAndNeverQuoted() {
        set("a.oauth.scopes", "orders:read, orders:write");
        set("a.oauth.parameters.audience", "https://orders.example");

        assertThat(call("a__echo", Map.of()).text()).isEqualTo("echo {}");
        assertThat(call("a__whoami", Map.of()).text()).endsWith("Bearer ***");

        assertThat(issuer.requests)
                .containsExactly(Map.of(
                        "grant_type", "client_credentials",
                        "scope", "orders:read orders:write",
                        "audience", "https://orders.example",
                        "resource", mock.url()));
    }

    @Test
    void callsThatAreRefusedTogetherShareOneNewTokenAndRunOnceInTheirSession() {
        offered();
        issuer.valid.clear();
        server.model()
                .callsTogether(
                        Stream.generate(() -> toolCall("a__echo")).limit(8).toArray(ToolCall[]::new))
                .says("Done.");

        server.run("agent", "Go.");

        assertThat(server.model().toolResults()).hasSize(8).containsOnly("echo {}");
        assertThat(mock.received("tools/call")).hasSize(8);
        assertThat(mock.sessions).hasSize(1);
        assertThat(issuer.requests).hasSize(2);
    }

    @Test
    void aTokenIsRenewedAMinuteBeforeItExpires() throws Exception {
        var seconds = new AtomicLong();
        Settings block = Settings.of(Map.of(
                "token-url", issuer.url() + "/token", "client-id", "agents", "client-secret", MockIssuer.SECRET));
        var tokens = new AccessTokenCache(
                new TokenEndpoint(new OAuthClient(block, URI.create(mock.url()))),
                () -> Instant.ofEpochSecond(seconds.get()));
        List<String> got = new ArrayList<>();

        new HttpTaskRunner()
                .start(exchange -> {
                    for (int at : new int[] {0, 239, 240}) {
                        seconds.set(at);
                        got.add(tokens.get(exchange, null));
                    }
                })
                .get();

        assertThat(got.get(1)).isEqualTo(got.get(0)).isNotEqualTo(got.get(2));
        assertThat(tokens.secrets().values()).containsAll(got);
    }

    @Test
    void anIssuerThatTakesTheSecretOnlyInTheFormGetsItThereFromThenOn() {
        issuer.takesBasic = false;
        set("a.oauth.resource", "none");
        offered();
        issuer.valid.clear();

        assertThat(call("a__echo", Map.of()).text()).isEqualTo("echo {}");
        assertThat(issuer.requests)
                .map(form -> form.containsKey("client_secret"))
                .containsExactly(false, true, true);
        assertThat(issuer.requests).noneMatch(form -> form.containsKey("resource"));
    }

    @Test
    void aCallThatGotNoTokenIsKnownNotToHaveRun() {
        offered();
        issuer.valid.clear();
        issuer.down = true;

        assertThat(call("a__echo", Map.of()).text())
                .contains("authorization server", "503")
                .doesNotContain("may have taken effect");
        assertThat(mock.received("tools/call")).isEmpty();
    }

    @Test
    void aWrongSecretIsReportedWithoutBeingQuoted() {
        set("a.oauth.client-secret", "mistyped-secret");

        assertThat(call("a__echo", Map.of()).text()).contains("invalid_client").doesNotContain("mistyped");
    }

    @Test
    void aServerThatTakesNoTokenIsGivenUpWithWhatItWants() {
        mock.admits = credentials -> false;

        assertThat(call("a__echo", Map.of()).text()).contains("does not accept", "scope=\"orders:admin\"");
    }

    @Test
    void metadataOfAnotherIssuerGetsNoSecret() {
        issuer.callsItself = issuer.url() + "-other";

        assertThat(call("a__echo", Map.of()).text()).contains("which is not oauth.issuer");
        assertThat(issuer.requests).isEmpty();
    }

    @Test
    void aUsersOwnCredentialsComeFirst() {
        issuer.valid.add("anns-token");
        set("a.users.ann.headers.authorization", "Bearer anns-token");
        server.model().calls("a__echo", Map.of()).says("Done.");

        Run run = server.settled(server.runs().as(User.of("ann")).start(RunRequest.of("agent", "Go.")));

        assertThat(run.text()).isEqualTo("Done.");
        assertThat(mock.received("tools/call")).hasSize(1);
        assertThat(issuer.requests).isEmpty();
    }

    @Test
    void anRsaKeySignsInPlaceOfASecret(@TempDir Path folder) throws Exception {
        KeyPair pair = KeyPairGenerator.getInstance("RSA").generateKeyPair();
        String pem = "\uFEFF-----BEGIN PRIVATE KEY-----\r\n"
                + Base64.getMimeEncoder().encodeToString(pair.getPrivate().getEncoded())
                + "\r\n-----END PRIVATE KEY-----\r\n";
        set("a.oauth.client-secret", "");
        set(
                "a.oauth.private-key",
                Files.writeString(folder.resolve("key.pem"), pem).toString());
        set("a.oauth.key-id", "k1");

        assertThat(call("a__echo", Map.of()).text()).isEqualTo("echo {}");

        String[] parts = issuer.requests.get(0).get("client_assertion").split("\\.", -1);
        Base64.Decoder base64 = Base64.getUrlDecoder();
        Signature signature = Signature.getInstance("SHA256withRSA");
        signature.initVerify(pair.getPublic());
        signature.update((parts[0] + "." + parts[1]).getBytes(UTF_8));
        assertThat(signature.verify(base64.decode(parts[2]))).isTrue();
        assertThat(new String(base64.decode(parts[0]), UTF_8)).contains("\"RS256\"", "\"kid\":\"k1\"");
        assertThat(new String(base64.decode(parts[1]), UTF_8)).contains("\"aud\":\"" + issuer.url() + "\"");
    }

    @ParameterizedTest
    @CsvSource({
        "oauth.issuer, '', set one of mortise.mcp.a.oauth.issuer and mortise.mcp.a.oauth.token-url",
        "oauth.issuer, login.example, mortise.mcp.a.oauth.issuer must be an http",
        "oauth.client-id, '', mortise.mcp.a.oauth.client-id is not set",
        "oauth.client-secret, '', set one of mortise.mcp.a.oauth.client-secret",
        "headers.authorization, Bearer x, cannot be set beside mortise.mcp.a.headers.authorization"
    })
    void aWrongSettingIsNamed(String key, String value, String reason) {
        set("a." + key, value);

        assertThat(server.run("agent", "Go.").error().orElseThrow().message()).contains(reason);
    }
}
