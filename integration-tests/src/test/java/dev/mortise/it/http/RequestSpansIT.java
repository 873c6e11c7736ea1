package dev.mortise.it.http;

import static dev.mortise.it.harness.Patience.eventually;
import static dev.mortise.it.http.Desk.ADMIN;
import static dev.mortise.it.http.Desk.script;
import static dev.mortise.it.http.Desk.unique;
import static dev.mortise.scripted.Reply.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.it.harness.Shared;
import dev.mortise.it.harness.Span;
import jakarta.json.JsonObject;
import java.util.List;
import org.junit.jupiter.api.Test;

class RequestSpansIT {
    @Test
    void aRunIsTheRootOfItsTraceAndPollingMakesNone() {
        Shared.server().health("ready").expect(200);
        ADMIN.get("/api/runs").expect(200);

        List<Span> trace = Shared.collector().wholeTrace(ADMIN.run("desk", script(say("Hi."))));

        assertThat(trace)
                .filteredOn(span -> span.parentId().isEmpty())
                .map(Span::name)
                .containsExactly("invoke_agent desk");
        assertThat(Shared.collector().spans())
                .filteredOn(span -> span.kind().equals("SERVER"))
                .noneMatch(span -> span.parentId().isEmpty());
    }

    @Test
    void aRunGoesDirectlyUnderTheCallersSpan() {
        String traceId = unique().replace("-", "");
        JsonObject run = ADMIN.with("traceparent", "00-" + traceId + "-00000000000000aa-01")
                .run("desk", script(say("Hi.")));

        assertThat(run.getString("traceId")).isEqualTo(traceId);
        eventually()
                .untilAsserted(() -> assertThat(Shared.collector().trace(run))
                        .filteredOn(span -> span.name().equals("invoke_agent desk"))
                        .map(Span::parentId)
                        .containsExactly("00000000000000aa"));
    }
}
