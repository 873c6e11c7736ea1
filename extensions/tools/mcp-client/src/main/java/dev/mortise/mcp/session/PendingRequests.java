package dev.mortise.mcp.session;

import com.fasterxml.jackson.databind.JsonNode;
import dev.mortise.mcp.protocol.RequestFailure;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The requests of one session that await an answer. */
final class PendingRequests {
    private final Map<String, Request> requests = new HashMap<>();
    private int unreadAnswers;
    private @Nullable RequestFailure end;

    record Request(String id, CompletableFuture<JsonNode> answer, Consumer<JsonNode> progress) {}

    /** @throws RequestFailure if the session has ended since the caller got it, so that the request goes to the next one */
    synchronized Request add(Consumer<JsonNode> progress) throws RequestFailure {
        if (end != null) {
            throw new RequestFailure(RequestFailure.Kind.STALE, end.reason());
        }
        var request = new Request(UUID.randomUUID().toString(), new CompletableFuture<>(), progress);
        requests.put(request.id(), request);
        return request;
    }

    synchronized Optional<Request> find(String id) {
        return Optional.ofNullable(requests.get(id));
    }

    synchronized void remove(Request request) {
        requests.remove(request.id());
        failRequestsOfUnreadAnswers();
    }

    /** Takes no more requests, if it has none. */
    synchronized boolean closeIfEmpty() {
        if (requests.isEmpty()) {
            close(new RequestFailure(RequestFailure.Kind.STALE, "its session has ended"));
        }
        return requests.isEmpty();
    }

    /** Fails the requests that it has, and takes no more. */
    synchronized void close(RequestFailure fault) {
        end = fault;
        failAll(fault);
    }

    /** An answer that was too large to read names no request. It was for the one that is left when the others have theirs. */
    synchronized void countUnread() {
        unreadAnswers++;
        failRequestsOfUnreadAnswers();
    }

    private void failRequestsOfUnreadAnswers() {
        if (unreadAnswers >= requests.size()) {
            failAll(new RequestFailure(RequestFailure.Kind.TOO_LARGE, ""));
            unreadAnswers = 0;
        }
    }

    private void failAll(RequestFailure fault) {
        requests.values().forEach(request -> request.answer().completeExceptionally(fault));
    }
}
