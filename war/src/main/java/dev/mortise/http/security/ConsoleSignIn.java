package dev.mortise.http.security;

import dev.mortise.api.Settings;
import jakarta.json.Json;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the console needs to sign people in at the identity provider. None of it is secret, since the console is a public client. */
public final class ConsoleSignIn {
    private static final String CLIENT_ID = "mortise.console.client-id";
    private static final String ISSUER = "mp.jwt.verify.issuer";

    private final JsonObject json;
    private final String origins;

    /** @throws IllegalArgumentException if a setting is wrong */
    public ConsoleSignIn(Settings settings) {
        Optional<String> clientId = settings.get(CLIENT_ID);
        if (clientId.isEmpty()) {
            json = JsonValue.EMPTY_JSON_OBJECT;
            origins = "";
            return;
        }
        String issuer = settings.get(ISSUER)
                .orElseThrow(() -> new IllegalArgumentException(CLIENT_ID + " needs " + ISSUER + " too"));
        origins = " " + originOf(issuer);
        JsonObjectBuilder given = Json.createObjectBuilder()
                .add("issuer", issuer)
                .add("clientId", clientId.get())
                .add(
                        "scope",
                        String.join(
                                " ",
                                Optional.of(settings.list("mortise.console.scopes"))
                                        .filter(scopes -> !scopes.isEmpty())
                                        .orElse(List.of("openid", "profile"))));
        settings.get("mortise.console.audience").ifPresent(audience -> given.add("audience", audience));
        json = given.build();
    }

    /** Empty if no client is configured. */
    JsonObject toJson() {
        return json;
    }

    /** The sources that the page may connect to, as a {@code Content-Security-Policy} lists them. */
    String connectSources() {
        return "'self'" + origins;
    }

    private static String originOf(String issuer) {
        Matcher origin =
                Pattern.compile("(?i)(https?://[a-z0-9.-]+(:\\d+)?)(/.*)?").matcher(issuer);
        if (!origin.matches()) {
            throw new IllegalArgumentException(
                    CLIENT_ID + " needs " + ISSUER + " to be the provider's URL, and it is '" + issuer + "'");
        }
        return origin.group(1);
    }
}
