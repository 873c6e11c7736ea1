package dev.mortise.http.security;

import dev.mortise.api.Failure;
import dev.mortise.api.Settings;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Which web pages may call the server, and under which names it may be called. */
public final class AllowedOrigins {
    private static final String KEY = "mortise.http.origins";
    private static final Pattern LOOPBACK = Pattern.compile("localhost|127(\\.\\d+){3}|\\[?::1]?");

    private final List<String> origins;
    private final List<String> hosts;
    private final boolean onLoopback;

    /** @throws IllegalArgumentException if an origin is not one */
    public AllowedOrigins(Settings settings) {
        origins = settings.list(KEY).stream()
                .map(origin -> lower(origin).replaceFirst("/$", ""))
                .toList();
        hosts = settings.list("mortise.http.hosts").stream()
                .map(AllowedOrigins::lower)
                .toList();
        onLoopback = LOOPBACK.matcher(settings.get("mortise.host").orElse("127.0.0.1"))
                .matches();
        for (String origin : origins) {
            if (!origin.matches("[a-z][\\w+.-]*://[^/*\\s]+")) {
                throw new IllegalArgumentException(
                        KEY + " must list origins such as https://chat.example.org, not '" + origin + "'");
            }
        }
    }

    public boolean allows(String origin) {
        return origins.contains(lower(origin));
    }

    /** A page can make its own name lead to this machine, but cannot change the {@code Host} and {@code Origin} that it sends. */
    public void rejectDnsRebinding(String host, Optional<String> origin) {
        String name = lower(host).replaceFirst(":\\d+$", "");
        if ((onLoopback || !hosts.isEmpty()) && !LOOPBACK.matcher(name).matches() && !hosts.contains(name)) {
            throw Failure.permanent(Failure.FORBIDDEN, "This Host is not among mortise.http.hosts.");
        }
        if (origin.filter(given -> !allows(given)
                        && !lower(given).replaceFirst("^https?://", "").equals(lower(host)))
                .isPresent()) {
            throw Failure.permanent(Failure.FORBIDDEN, "This Origin is not among " + KEY + ".");
        }
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
