package dev.mortise.it.http;

import static dev.mortise.it.http.Desk.ADMIN;
import static dev.mortise.it.http.Desk.script;
import static dev.mortise.scripted.Reply.say;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.it.harness.Answer;
import java.net.http.HttpRequest.BodyPublishers;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BadRequestsIT {

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                                          | 400 | empty
            {"agent":                                                   | 400 | not valid JSON
            {"agent":"desk","input":"x"} and more                       | 400 | not valid JSON
            ["desk"]                                                    | 400 | must be a JSON object, not a list
            {"input":"x"}                                               | 400 | 'agent' is missing
            {"agent":"desk"}                                            | 400 | 'input' is missing
            {"agent":"desk","input":" "}                                | 400 | 'input' is empty
            {"agent":"desk","input":[]}                                 | 400 | 'input' is empty
            {"agent":"desk","input":null}                               | 400 | 'input' must be a string or a list
            {"agent":7,"input":"x"}                                     | 400 | 'agent' must be a string, not a number
            {"agent":"dusk","input":"x"}                                | 404 | Did you mean 'desk'?
            {"agent":"desk","input":"x","session_id":"a"}               | 400 | Did you mean 'sessionId'?
            {"agent":"desk","input":"x","sessionId":""}                 | 400 | session
            {"agent":"desk","input":"x","state":[]}                     | 400 | 'state' must be an object
            {"agent":"desk","input":"x","state":{"":1}}                 | 400 | 'state'
            {"agent":"desk","input":"x","ifBusy":"rejct"}               | 400 | Did you mean 'reject'?
            {"agent":"desk","input":[7]}                                | 400 | 'input[0]' must be an object
            {"agent":"desk","input":[{"type":"txt"}]}                   | 400 | Did you mean 'text'?
            {"agent":"desk","input":["x",{"type":"text"}]}              | 400 | 'input[1].text' is missing
            {"agent":"desk","input":[{"type":"media","url":"data:,x"}]} | 400 | 'input[0].mediaType' is missing
            {"agent":"desk","input":[{"type":"media","mediaType":"a/b","data":"*"}]}          | 400 | base64
            {"agent":"desk","input":[{"type":"media","mediaType":"a/b","url":"photo.png"}]}   | 400 | must begin with
            """)
    void aWrongBodyIsRefusedWithItsCause(String body, int status, String cause) {
        assertThat(ADMIN.post("/api/runs", body).problem(status)).contains(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            /api/runs?stauts=failed   | 400 | Did you mean 'status'?
            /api/runs?status=complete | 400 | Did you mean 'completed'?
            /api/runs?agent=a&agent=b | 400 | only once
            /api/runs?limit=0         | 400 | from 1 to 1000
            /api/runs?since=today     | 400 | 'since' must be a time
            /api/runs?cursor=x        | 400 | cursor
            /api/runs/x?wait=-1       | 400 | from 0 to 3600
            /api/runs/x               | 404 | 'x'
            /api/runs/x/events        | 404 | 'x'
            /api/sessions/x/messages  | 404 | 'x'
            /api/nothing              | 404 | /openapi
            /nothing                  | 404 | /openapi
            """)
    void aWrongUrlIsRefusedWithItsCause(String path, int status, String cause) {
        assertThat(ADMIN.get(path).problem(status)).contains(cause);
    }

    @Test
    void theOtherBodiesAreCheckedAlike() {
        assertThat(ADMIN.post("/api/runs/x/waits/y", "{\"anwser\":true}").problem(400))
                .contains("Did you mean 'answer'?");
        assertThat(ADMIN.post("/api/signals/x", "{}").problem(400)).contains("'answer' is missing");
        assertThat(ADMIN.post("/api/runs/x/fork", "{\"afterSeq\":1.5}").problem(400))
                .contains("whole number");
        assertThat(ADMIN.post("/api/runs/x/fork", "{\"afterSeq\":1e999999999}").problem(400))
                .contains("whole number");
        assertThat(ADMIN.upload("not a JAR".getBytes(UTF_8)).expect(422).getJsonArray("reasons"))
                .isNotEmpty();
        assertThat(ADMIN.delete("/api/modules/absent").problem(404)).contains("absent");
    }

    @Test
    void aWrongMethodIsToldTheRightOnes() {
        Answer answer = ADMIN.send("PUT", "/api/runs", BodyPublishers.ofString("{}"));

        assertThat(answer.problem(405)).contains("GET", "POST");
        assertThat(answer.header("Allow")).contains("GET", "POST");
    }

    @ParameterizedTest
    @ValueSource(strings = {"application/x-www-form-urlencoded", "text/plain"})
    void aWrongMediaTypeIsToldTheRightOne(String type) {
        assertThat(ADMIN.with("Content-Type", type).post("/api/runs", "{}").problem(415))
                .contains("application/json");
    }

    @Test
    void aBodyWithAByteOrderMarkIsReadAndOneInAnotherEncodingIsRefused() {
        String body = "{\"agent\":\"desk\",\r\n\"sessionId\":null,\"input\":\"café " + script(say("Oui.")) + "\"}\r\n";

        assertThat(ADMIN.with("Accept", "text/html")
                        .post("/api/runs", "\uFEFF" + body)
                        .expect(200)
                        .getString("output"))
                .isEqualTo("Oui.");
        assertThat(ADMIN.send("POST", "/api/runs", BodyPublishers.ofString(body, ISO_8859_1))
                        .problem(400))
                .contains("UTF-8");
    }
}
