package dev.mortise.mcp.oauth;

import dev.mortise.mcp.http.AbortableExchange;
import dev.mortise.mcp.protocol.RequestFailure;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Keeps the access token that all of a server's sessions share, and renews it before it expires. */
public final class AccessTokenCache {
    private static final Duration MAX_MARGIN = Duration.ofMinutes(1);
    private static final int REMEMBERED = 8;

    private final TokenEndpoint endpoint;
    private final InstantSource clock;
    private final Lock renewing = new ReentrantLock();

    /** A long call may quote its token after that has been replaced. */
    private final Deque<String> recent = new ConcurrentLinkedDeque<>();

    private @Nullable String token;
    private Instant renewal = Instant.MIN;

    public AccessTokenCache(TokenEndpoint endpoint, InstantSource clock) {
        this.endpoint = endpoint;
        this.clock = clock;
    }

    /** @param refused a token that the server did not take; calls that bring the same one share its successor */
    public String get(AbortableExchange exchange, @Nullable String refused)
            throws RequestFailure, InterruptedException {
        renewing.lockInterruptibly();
        try {
            Instant now = clock.instant();
            if (token == null || token.equals(refused) || !now.isBefore(renewal)) {
                TokenEndpoint.Grant grant = endpoint.request(exchange);
                token = grant.token();
                renewal =
                        grant.lifetime().map(life -> now.plus(usablePart(life))).orElse(Instant.MAX);
                recent.addFirst(token);
                if (recent.size() > REMEMBERED) {
                    recent.removeLast();
                }
            }
            return token;
        } finally {
            renewing.unlock();
        }
    }

    public Map<String, String> secrets() {
        Map<String, String> secrets = new HashMap<>(endpoint.client().secrets());
        recent.forEach(each -> secrets.put("token " + secrets.size(), each));
        return secrets;
    }

    private static Duration usablePart(Duration life) {
        Duration quarter = life.dividedBy(4);
        return life.minus(quarter.compareTo(MAX_MARGIN) < 0 ? quarter : MAX_MARGIN);
    }
}
