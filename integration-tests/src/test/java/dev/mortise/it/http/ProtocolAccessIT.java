package dev.mortise.it.http;

import static dev.mortise.it.http.Desk.ADMIN;
import static dev.mortise.it.http.Desk.script;
import static dev.mortise.it.http.Desk.unique;
import static dev.mortise.scripted.Reply.say;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.it.harness.Answer;
import dev.mortise.it.harness.Client;
import dev.mortise.it.harness.Shared;
import dev.mortise.scripted.Reply;
import jakarta.json.JsonObject;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Aims every call of the other protocols at one user's things, as somebody else. */
class ProtocolAccessIT {
    private static final Owner OWNER = new Owner();
    private static final String FOR_STAFF = "desk-back-office";

    /** @param body empty for a GET; {@code '} stands for a quote */
    record Call(String path, String body) {
        static Call rpc(String path, String method, String params) {
            return new Call(path, "{'jsonrpc':'2.0','id':1,'method':'%s','params':%s}".formatted(method, params));
        }

        /** Every caller gives the same keys. */
        Answer by(Client client) {
            Client keyed =
                    client.with("Idempotency-Key", Integer.toString(hashCode())).with("Mcp-Session-Id", "same");
            return body.isEmpty() ? keyed.get(path) : keyed.post(path, body.replace('\'', '"'));
        }
    }

    static Stream<Call> starts(String agent, String input) {
        String messages = "[{'id':'1','role':'user','content':'%s'}]".formatted(input);
        String message = "{'message':{'messageId':'%s','contextId':'%s','role':'ROLE_USER','parts':[{'text':'%s'}]}}";
        return Stream.of(
                new Call(
                        "/v1/chat/completions",
                        "{'model':'%s','messages':%s}".formatted(agent, messages.replace("'id':'1',", ""))),
                Call.rpc("/mcp", "tools/call", "{'name':'%s','arguments':{'input':'%s'}}".formatted(agent, input)),
                Call.rpc("/a2a/" + agent, "SendMessage", message.formatted("1", "shared", input)),
                Call.rpc("/a2a/" + agent, "SendStreamingMessage", message.formatted("2", "shared", input)),
                new Call("/ag-ui/" + agent, "{'threadId':'shared','runId':'1','messages':%s}".formatted(messages)));
    }

    static Stream<Call> starts() {
        return starts("desk", script(Reply.choosing(request -> say(unique()))));
    }

    static Stream<Call> listings() {
        return Stream.of(
                new Call("/v1/models", ""),
                new Call("/v1/models/" + FOR_STAFF, ""),
                new Call("/a2a/" + FOR_STAFF + "/.well-known/agent-card.json", ""),
                Call.rpc("/mcp", "tools/list", "{}"));
    }

    static Stream<Call> intrusions() {
        return intrusionsOn(OWNER);
    }

    static Stream<Call> intrusionsOn(Owner owner) {
        String task = "{'id':'%s'}".formatted(owner.runId());
        String yes = "{'message':{'messageId':'3','taskId':'%s','role':'ROLE_USER','parts':[{'text':'yes'}]}}"
                .formatted(owner.runId());
        String resume =
                "{'threadId':'%s','runId':'2','messages':[],'resume':[{'interruptId':'%s:%s','status':'%s','payload':true}]}";
        return Stream.of(
                Call.rpc("/a2a/desk", "GetTask", task),
                Call.rpc("/a2a/desk", "CancelTask", task),
                Call.rpc("/a2a/desk", "SubscribeToTask", task),
                Call.rpc("/a2a/desk", "ListTasks", "{'contextId':'%s','historyLength':9}".formatted(owner.sessionId)),
                Call.rpc("/a2a/desk", "SendMessage", yes),
                Call.rpc("/a2a/desk", "SendStreamingMessage", yes),
                Call.rpc(
                        "/a2a/desk",
                        "SendMessage",
                        "{'message':{'messageId':'4','contextId':'%s','role':'ROLE_USER','parts':[{'text':'%s'}]}}"
                                .formatted(owner.sessionId, script(RouteAccessIT.echoOfTheRequest()))),
                new Call(
                        "/ag-ui/desk",
                        resume.formatted(owner.sessionId, owner.runId(), owner.approvalId(), "resolved")),
                new Call(
                        "/ag-ui/desk",
                        resume.formatted(owner.sessionId, owner.runId(), owner.approvalId(), "cancelled")));
    }

    @ParameterizedTest
    @MethodSource({"starts", "listings", "intrusions"})
    void nobodyGetsInWithoutATokenAndARole(Call call) {
        assertThat(call.by(ADMIN.without("Authorization")).status()).isEqualTo(401);
        assertThat(call.by(ADMIN.as(Shared.issuer().token(OWNER.name, "visitor")))
                        .status())
                .isEqualTo(403);
    }

    @ParameterizedTest
    @MethodSource("intrusions")
    void anotherUserNeitherSeesNorChangesAnything(Call call) {
        List<JsonObject> before = OWNER.possessions();

        assertThat(call.by(Shared.user(unique())).body())
                .containsPattern("no such task|has no run with|\"totalSize\":0|TASK_STATE_COMPLETED")
                .doesNotContain(OWNER.secret, OWNER.runId());
        assertThat(OWNER.possessions()).isEqualTo(before);
    }

    @ParameterizedTest
    @MethodSource("starts")
    void theSameRequestIsOneRunForOneUserAndAnotherForAnother(Call call) {
        Client first = Shared.user(unique());
        Client second = Shared.user(unique());

        List<String> bodies = Stream.of(first, first, second)
                .map(user -> call.by(user).body())
                .toList();

        List<JsonObject> firsts = first.get("/api/runs").list("runs");
        assertThat(firsts).hasSize(1);
        String output = firsts.get(0).getString("output");
        assertThat(bodies.subList(0, 2)).allMatch(body -> body.contains(output));
        assertThat(bodies.get(2)).doesNotContain(output);
        assertThat(second.get("/api/runs").list("runs")).hasSize(1);
    }

    @Test
    void aCancelInAnotherUsersMcpSessionCancelsNothing() {
        Client first = Shared.user(unique());
        Call.rpc(
                        "/mcp",
                        "tools/call",
                        "{'name':'desk','arguments':{'input':'%s'}}"
                                .formatted(script(Reply.call("desk_refund", "{\"order\":\"1\"}"))))
                .by(first);
        var cancel = new Call("/mcp", "{'jsonrpc':'2.0','method':'notifications/cancelled','params':{'requestId':1}}");

        cancel.by(Shared.user(unique())).expect(202);
        assertThat(first.get("/api/runs?status=waiting").list("runs")).hasSize(1);

        cancel.by(first).expect(202);
        assertThat(first.get("/api/runs?status=cancelled").list("runs")).hasSize(1);
    }

    @Test
    void anAgentWithRolesIsNeitherListedNorRunForOthers() {
        Client outsider = Shared.user(unique());
        Client staff = Shared.user(unique(), "staff");

        assertThat(listings()).allSatisfy(call -> {
            assertThat(call.by(staff).expect(200).toString()).contains(FOR_STAFF);
            Answer answer = call.by(outsider);
            assertThat(answer.status() == 404 || !answer.body().contains(FOR_STAFF))
                    .as(answer.body())
                    .isTrue();
        });
        assertThat(starts(FOR_STAFF, "Hello."))
                .allSatisfy(call -> assertThat(call.by(outsider).body()).contains("There is no agent"));
        assertThat(outsider.get("/api/runs").list("runs")).isEmpty();
    }
}
