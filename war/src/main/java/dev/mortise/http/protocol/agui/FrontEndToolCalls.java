package dev.mortise.http.protocol.agui;

import dev.mortise.api.Run;
import dev.mortise.api.Wait;
import dev.mortise.core.service.data.Page;
import dev.mortise.core.service.data.RunFilter;
import dev.mortise.http.protocol.AgentAccess;
import dev.mortise.http.protocol.ClientToolCalls;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** The calls that a thread's runs leave to the front end. Each has the id that {@link AgUiEventWriter} gave it: its run's and its step's. */
record FrontEndToolCalls(AgentAccess access, String agent, String threadId) {
    /** Goes on with the run whose calls these results answer, if they do. */
    Optional<CompletableFuture<Run>> resume(Map<String, String> results, AgUiEventWriter events) {
        Optional<Run> run = results.keySet().stream()
                .reduce((earlier, later) -> later)
                .flatMap(callId -> access.runs().find(callId.replaceFirst("(?s):.*", "")))
                .filter(found ->
                        found.agent().equals(agent) && found.sessionId().equals(threadId));
        Map<String, String> byWait = new LinkedHashMap<>();
        run.stream()
                .flatMap(found -> access.events(found.id()))
                .filter(event -> event.type().equals("wait.opened")
                        && event.data().getString("kind").equals(Wait.CALL))
                .forEach(opened -> {
                    String callId = opened.runId() + ":" + opened.data().getString("step");
                    if (results.containsKey(callId)) {
                        byWait.put(opened.data().getString("id"), results.get(callId));
                    }
                });
        events.omitResultsOf(results.keySet());
        return run.filter(found -> !byWait.isEmpty())
                .map(found -> ClientToolCalls.resume(found, byWait, access, events));
    }

    /** A run that waits for the front end would hold up the thread. The one under this key is the same request, sent again. */
    void cancelWaitingRunUnless(String idempotencyKey) {
        var waiting = new RunFilter(
                Run.Status.WAITING, null, threadId, access.user().name(), null, null, RunFilter.Search.NONE);
        for (Run run : access.queries().runs(waiting, Page.Request.first(1)).items()) {
            if (access.queries().latestByKeyPrefix(idempotencyKey).isEmpty()) {
                ClientToolCalls.cancelIfAwaitingResults(run, access);
            }
        }
    }
}
