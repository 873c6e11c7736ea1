package dev.mortise.http.exchange;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.mortise.api.Failure;
import dev.mortise.api.Settings;
import dev.mortise.api.Storage;
import dev.mortise.api.User;
import dev.mortise.core.service.data.UserTokens;
import dev.mortise.http.security.VerifiedToken;
import jakarta.json.Json;
import jakarta.json.JsonValue;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.time.Duration;
import java.time.Instant;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What a real provider cannot be made to do on cue. {@code KeycloakIT} has the rest. */
class TokenExchangeTest {
    private static final User ANN = User.of("ann");
    private static final String KEY = "k".repeat(32);

    private final HttpServer provider =
            HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final String issuer = "http://127.0.0.1:" + provider.getAddress().getPort();
    private final Map<String, String> settings = new HashMap<>(Map.of(
            "mp.jwt.verify.issuer",
            issuer,
            "mortise.exchange.key",
            KEY,
            "mortise.exchange.client-id",
            "mortise",
            "mortise.exchange.client-secret",
            "s3cret",
            "mortise.exchange.targets.hr.audience",
            "hr"));
    private final Map<String, Map<String, JsonValue>> stored = new ConcurrentHashMap<>();
    private final AtomicInteger refreshes = new AtomicInteger();
    private volatile Instant now = Instant.now();
    private volatile String error;
    private volatile String subject = "ann";

    TokenExchangeTest() throws IOException {
        provider.createContext(
                "/.well-known",
                exchange -> reply(
                        exchange,
                        200,
                        Map.of(
                                "issuer",
                                issuer,
                                "token_endpoint",
                                issuer + "/token",
                                "authorization_endpoint",
                                issuer + "/auth")));
        provider.createContext("/token", this::grant);
        provider.start();
    }

    @AfterEach
    void stop() {
        provider.stop(0);
    }

    private void grant(HttpExchange exchange) throws IOException {
        Map<String, String> form = fields(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        boolean stale = form.containsKey("refresh_token")
                && !form.get("refresh_token").equals("refresh-" + refreshes.getAndIncrement());
        if (error != null || stale) {
            reply(
                    exchange,
                    "down".equals(error) ? 503 : 400,
                    Map.of(
                            "error",
                            stale ? "invalid_grant" : error,
                            "error_description",
                            "About " + form.get("subject_token")));
        } else if (form.containsKey("subject_token")) {
            reply(
                    exchange,
                    200,
                    Map.of(
                            "access_token",
                            form.get("audience") + " from " + form.get("subject_token"),
                            "expires_in",
                            60));
        } else {
            String idToken = Stream.of("{\"alg\":\"RS256\"}", "{\"sub\":\"" + subject + "\"}", "signed")
                    .map(part -> Base64.getUrlEncoder().withoutPadding().encodeToString(part.getBytes(UTF_8)))
                    .collect(Collectors.joining("."));
            reply(
                    exchange,
                    200,
                    Map.of(
                            "access_token",
                            "offline-" + refreshes,
                            "expires_in",
                            60,
                            "refresh_token",
                            "refresh-" + refreshes,
                            "id_token",
                            idToken));
        }
    }

    private static void reply(HttpExchange exchange, int status, Map<String, Object> json) throws IOException {
        try (exchange) {
            exchange.sendResponseHeaders(status, 0);
            exchange.getResponseBody()
                    .write(Json.createObjectBuilder(json).build().toString().getBytes(UTF_8));
        }
    }

    private static Map<String, String> fields(String form) {
        return Stream.of(form.split("&"))
                .map(field -> field.split("=", 2))
                .collect(Collectors.toMap(field -> field[0], field -> URLDecoder.decode(field[1], UTF_8)));
    }

    @SuppressWarnings("unchecked")
    private Storage storageOf(String user) {
        Map<String, JsonValue> values = stored.computeIfAbsent(user, any -> new ConcurrentHashMap<>());
        return (Storage) Proxy.newProxyInstance(
                Storage.class.getClassLoader(),
                new Class<?>[] {Storage.class},
                (self, method, given) -> switch (method.getName()) {
                    case "get" -> Optional.ofNullable(values.get((String) given[0]));
                    case "remove" -> values.remove((String) given[0]);
                    default ->
                        values.compute(
                                (String) given[0],
                                (key, old) -> ((Function<Optional<JsonValue>, JsonValue>) given[1])
                                        .apply(Optional.ofNullable(old)));
                });
    }

    /** Each is another node, or the same after a restart. */
    private TokenExchange node() {
        return new TokenExchange(Settings.of(settings), this::storageOf, (user, version) -> {}, () -> now);
    }

    private void call(String token, Instant issued) {
        node().keep(new VerifiedToken(ANN, issuer, Optional.of("ann"), token, issued, issued.plusSeconds(300)));
    }

    private void grantOfflineAccess() {
        String url = node().offlineAccessOf(ANN).orElseThrow().begin("https://chat.example.org/");
        node().offlineAccessOf(ANN)
                .orElseThrow()
                .complete("code", fields(URI.create(url).getRawQuery()).get("state"));
    }

    private Object tokenOfAnn() {
        UserTokens.Outcome outcome = node().tokenFor(ANN, "hr");
        return outcome instanceof UserTokens.Granted granted ? granted.token() : outcome;
    }

    @Test
    void theLatestTokenIsKeptEncryptedAndServesUntilItExpires() {
        call("the-newer", now);
        call("the-older", now.minusSeconds(9));

        assertThat(tokenOfAnn()).isEqualTo("hr from the-newer");
        assertThat(stored.toString()).doesNotContain("the-newer");
        now = now.plusSeconds(300);
        assertThat(tokenOfAnn()).isInstanceOf(UserTokens.SignInNeeded.class);
    }

    @Test
    void aKeyCanBeRotatedAndNeitherAnotherKeyNorAnotherUserOpensWhatIsKept() {
        call("own", now);
        stored.put("bob", stored.get("ann"));
        assertThat(node().tokenFor(User.of("bob"), "hr")).isInstanceOf(UserTokens.SignInNeeded.class);

        settings.put("mortise.exchange.key", "n".repeat(32) + "," + KEY);
        assertThat(tokenOfAnn()).isEqualTo("hr from own");
        settings.put("mortise.exchange.key", "n".repeat(32));
        assertThat(tokenOfAnn()).isInstanceOf(UserTokens.SignInNeeded.class);
    }

    @Test
    void nodesTakeTurnsWithARefreshTokenThatWorksOnce() {
        call("own", now);
        grantOfflineAccess();
        for (int day = 1; day <= 2; day++) {
            now = now.plus(Duration.ofDays(1));
            var tokens = Stream.generate(
                            () -> CompletableFuture.supplyAsync(this::tokenOfAnn, task -> new Thread(task).start()))
                    .limit(4)
                    .toList();
            assertThat(tokens).map(CompletableFuture::join).containsOnly("hr from offline-" + day);
        }

        refreshes.incrementAndGet();
        now = now.plus(Duration.ofDays(1));

        assertThat(tokenOfAnn()).isInstanceOf(UserTokens.SignInNeeded.class);
        assertThat(node().offlineAccessOf(ANN).orElseThrow().isGranted()).isFalse();
    }

    @Test
    void offlineAccessIsOnlyForWhoeverAskedForIt() {
        call("own", now);
        subject = "eve";

        assertThatThrownBy(this::grantOfflineAccess).hasMessageContaining("Somebody else");
        assertThatThrownBy(() -> node().offlineAccessOf(ANN).orElseThrow().complete("code", "forged"))
                .hasMessageContaining("Begin again");
    }

    @Test
    void anOutageMayPassAWrongSettingIsNamedAndNoErrorQuotesAToken() {
        call("own", now);

        error = "down";
        assertThatThrownBy(this::tokenOfAnn)
                .isInstanceOfSatisfying(
                        Failure.class,
                        failure -> assertThat(failure.isRetryable()).isTrue());
        error = "invalid_client";
        assertThatThrownBy(this::tokenOfAnn).hasMessageEndingWith("invalid_client About [hidden]");
        error = "invalid_request";
        assertThat(tokenOfAnn())
                .isInstanceOfSatisfying(
                        UserTokens.SignInNeeded.class,
                        needed -> assertThat(needed.refusal()).endsWith("[hidden]"));
        assertThatThrownBy(() -> node().tokenFor(ANN, "payroll"))
                .hasMessageContaining("mortise.exchange.targets.payroll.audience");
        assertThatThrownBy(() -> node().tokenFor(User.of("admin"), "hr")).hasMessageContaining("admin token");
        settings.put("mortise.exchange.key", "short");
        assertThatThrownBy(this::node).hasMessageContaining("mortise.exchange.key");
    }

    @Test
    void withoutATargetNothingIsKept() {
        settings.remove("mortise.exchange.targets.hr.audience");

        call("own", now);

        assertThat(stored).isEmpty();
    }
}
