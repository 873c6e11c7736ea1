package dev.mortise.models.common.config;

import static java.util.Objects.requireNonNullElse;

import dev.mortise.api.Settings;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.http.HttpRequest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where a model is served, and the secrets that let us in. No message made here quotes one. */
public final class ModelEndpoint {
    private static final int SHORT_SECRET = 8;

    private final URI address;
    private final String query;
    private final Optional<String> apiKey;
    private final Map<String, String> headers = new LinkedHashMap<>();
    private final List<String> secrets = new ArrayList<>();

    /** @param route a pattern for the end of the path that each call adds, and that people paste as well */
    public ModelEndpoint(Settings settings, String route) {
        URI given = baseUrl(settings);
        address = URI.create(given.getScheme().toLowerCase(Locale.ROOT) + "://" + given.getRawAuthority()
                + given.getRawPath().replaceFirst("(" + route + ")?/*$", ""));
        query = requireNonNullElse(given.getRawQuery(), "");
        apiKey = settings.get("api-key");
        apiKey.ifPresent(key -> secrets.add(checked("Authorization", key, settings.fullKey("api-key"))));
        Settings more = settings.under("headers");
        more.values().forEach((name, value) -> {
            headers.put(name, checked(name, value, more.fullKey(name)));
            secrets.add(value.substring(value.lastIndexOf(' ') + 1));
        });
        Stream.of(query, requireNonNullElse(given.getQuery(), ""))
                .flatMap(parameters -> Arrays.stream(parameters.split("&")))
                .map(parameter -> parameter.substring(parameter.indexOf('=') + 1))
                .filter(value -> value.length() >= SHORT_SECRET)
                .forEach(secrets::add);
    }

    /** The base URL, with no closing slash and without its query, which may hold a key. */
    public URI address() {
        return address;
    }

    public Optional<String> apiKey() {
        return apiKey;
    }

    /** The URL with the configured query. */
    public URI target(String url) {
        return URI.create(query.isEmpty() ? url : url + (url.contains("?") ? "&" : "?") + query);
    }

    /** Lets the configured headers replace the given ones. */
    public HttpRequest post(URI target, Map<String, String> given, byte[] json) {
        HttpRequest.Builder request = HttpRequest.newBuilder(target);
        given.forEach(request::setHeader);
        request.setHeader("Content-Type", "application/json");
        headers.forEach(request::setHeader);
        return request.POST(HttpRequest.BodyPublishers.ofByteArray(json)).build();
    }

    /** Hides the secrets in what a server said. A short one is hidden only as a whole word, to spare the other words. */
    public String redact(String text) {
        String safe = text;
        for (String secret : secrets) {
            safe = secret.length() >= SHORT_SECRET
                    ? safe.replace(secret, "***")
                    : safe.replaceAll("(?<!\\w)" + Pattern.quote(secret) + "(?!\\w)", "***");
        }
        return safe;
    }

    private static String checked(String header, String value, String key) {
        if (!value.chars().allMatch(c -> c >= ' ' && c <= '~')) {
            throw new IllegalArgumentException(key + " must be printable ASCII on one line; check how it was pasted");
        }
        try {
            HttpRequest.newBuilder().setHeader(header, value);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(key + " does not name an HTTP header that may be set", e);
        }
        return value;
    }

    private static URI baseUrl(Settings settings) {
        String wrong =
                settings.fullKey("base-url") + " must be an http or https URL, such as http://127.0.0.1:11434/v1";
        URI base;
        try {
            base = new URI(settings.get("base-url")
                    .orElseThrow(() -> new IllegalArgumentException(wrong + ", and is not set")));
        } catch (URISyntaxException e) {
            throw new IllegalArgumentException(wrong + ": " + e.getReason());
        }
        if (!requireNonNullElse(base.getScheme(), "").matches("(?i)https?")
                || base.getHost() == null
                || base.getPort() > 65_535) {
            throw new IllegalArgumentException(wrong);
        }
        if (base.getRawUserInfo() != null) {
            throw new IllegalArgumentException(settings.fullKey("base-url") + " must not hold a user or password; set "
                    + settings.fullKey("api-key") + " or " + settings.fullKey("headers.Authorization"));
        }
        return base;
    }
}
