package dev.mortise.http.protocol.mcp;

import static dev.mortise.http.output.JsonObjects.object;

import dev.mortise.api.Settings;
import dev.mortise.http.problem.HttpProblem;
import dev.mortise.http.protocol.AgentAccess;
import dev.mortise.http.protocol.Protocol;
import dev.mortise.http.protocol.ProtocolExchange;
import dev.mortise.http.security.TrustedIssuers;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells MCP clients where to sign in, as RFC 9728 has it. There is nothing to tell until tokens have an issuer. */
@ApplicationScoped
public class ProtectedResourceMetadata implements Protocol {
    private static final String ROOT = "/.well-known/oauth-protected-resource";

    @Inject
    Settings settings;

    @Override
    public String root() {
        return ROOT;
    }

    /** What the challenge of a 401 from {@code /mcp} adds. */
    Optional<String> challenge(ProtocolExchange exchange) {
        return issuers()
                .map(issuer -> "resource_metadata=\"" + exchange.baseUrl(settings) + ROOT.substring(1) + "/mcp\"");
    }

    @Override
    public boolean serveWithoutToken(ProtocolExchange exchange) {
        exchange.requireMethod("GET");
        List<String> issuers = issuers()
                .filter(any -> exchange.path().isEmpty() || exchange.path().equals(List.of("mcp")))
                .orElseThrow(() -> HttpProblem.of(
                        404, "There is metadata only for /mcp, and only once mp.jwt.verify.issuer is set."));
        List<String> scopes = settings.list("mortise.http.oauth-scopes");
        exchange.answer(
                200,
                object(
                        "resource",
                        exchange.baseUrl(settings) + String.join("/", exchange.path()),
                        "resource_name",
                        "Mortise",
                        "authorization_servers",
                        issuers,
                        "bearer_methods_supported",
                        List.of("header"),
                        "scopes_supported",
                        scopes.isEmpty() ? null : scopes));
        return true;
    }

    @Override
    public void serve(ProtocolExchange exchange, AgentAccess access) {
        throw HttpProblem.noSuchRoute();
    }

    private Optional<List<String>> issuers() {
        return Optional.of(Stream.concat(
                                settings.get("mp.jwt.verify.issuer").stream(),
                                TrustedIssuers.furtherUrls(settings).values().stream())
                        .toList())
                .filter(all -> !all.isEmpty());
    }
}
