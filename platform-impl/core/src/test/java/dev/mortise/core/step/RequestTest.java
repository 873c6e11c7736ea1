package dev.mortise.core.step;

import static dev.mortise.core.rig.Rig.json;
import static dev.mortise.core.rig.Rig.request;
import static dev.mortise.core.rig.Script.call;
import static dev.mortise.core.rig.Script.calls;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.Agent;
import dev.mortise.api.Failure;
import dev.mortise.api.Key;
import dev.mortise.api.Message;
import dev.mortise.api.ModelOptions;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Part;
import dev.mortise.api.RequestProcessor;
import dev.mortise.api.Run;
import dev.mortise.api.RunRequest;
import dev.mortise.api.ToolChoice;
import dev.mortise.api.ToolResult;
import dev.mortise.api.ToolSpec;
import dev.mortise.core.rig.OnRig;
import dev.mortise.core.rig.Script;
import dev.mortise.core.step.extension.RequestDigest;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RequestTest extends OnRig {
    static RequestProcessor saying(String text) {
        return (request, context) -> request.toBuilder()
                .addInstruction(text + " after " + request.messages().size())
                .build();
    }

    @Test
    void globalProcessorsSitAmongTheBuiltInOnesAndTheAgentsOwnFollowHistory() {
        rig.module
                .tool("act", rig.effect())
                .bean("late", 5000, saying("late"))
                .bean("between", RequestProcessor.INSTRUCTIONS - 1, saying("between"))
                .bean("named", null, saying("named"));
        rig.agent(agent -> agent.description("Helps.")
                .instruction("Own.")
                .tools("act")
                .requestProcessor(saying("inline"))
                .processors("named")
                .options(ModelOptions.DEFAULTS.withTemperature(0.2)));
        rig.model.then(call("act", "a"), "Done.");

        rig.run("Go.");

        assertThat(rig.model.last().instructions())
                .containsExactly(
                        "You are the agent \"helper\". Your description: Helps.",
                        "between after 0",
                        "Own.",
                        "inline after 3",
                        "named after 3",
                        "late after 3");
        assertThat(rig.model.last().tools()).extracting(ToolSpec::name).containsExactly("act");
        assertThat(rig.model.last().options().temperature()).contains(0.2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            Help {who}.             | Help {other} $1 \\.
            Help {absent?}{none?}.  | Help .
            {名字} has {list}        | 苏 has [1,2]
            {"a": {n}} { n } {} {1} | {"a": 7} { n } {} {1}
            {{who}} \\{who}          | {{who}} {who}
            """)
    void aTemplateIsFilledInOnePassOverTheAuthorsTextAlone(String template, String filled) {
        rig.agent(agent -> agent.instruction(template)).model.then("Hi.");

        rig.run(request("Say {who}.")
                .state(json("{'who':'{other} $1 \\\\','other':'no','名字':'苏','list':[1,2],'n':7,'none':null}")));

        assertThat(rig.model.last().instructions().get(1)).isEqualTo(filled);
        assertThat(rig.model.last().messages().get(0).text()).isEqualTo("Say {who}.");
    }

    @Test
    void aMissingValueFailsTheRunAndIsNamed() {
        rig.agent(agent -> agent.instruction("Help {customer}."));

        assertEnded(rig.run("Go."), Run.Status.FAILED, Failure.INVALID, "{customer?}");
    }

    @Test
    void aComputedInstructionFollowsStateAndIsNoTemplate() {
        Key<Long> count = Key.counter("count");
        rig.module.tool("count", (label, context) -> {
            context.state().add(count, 2);
            return "";
        });
        rig.agent(agent -> agent.tools("count")
                        .instruction(state -> "{count} is " + state.get(count).orElse(0L)))
                .model
                .then(call("count", ""), "Done.");

        rig.run("Go.");

        assertThat(rig.model.requests)
                .extracting(request -> request.instructions().get(1))
                .containsExactly("{count} is 0", "{count} is 2");
    }

    @Test
    void aForcedToolIsLiftedOnceItHasBeenCalledAndForcedAgainInTheNextTurn() {
        rig.module.tool("act", rig.effect()).tool("other", rig.effect());
        rig.agent(agent -> agent.tools("act", "other").toolChoice(ToolChoice.of("act")))
                .model
                .then(call("other", ""), call("act", ""), "Done.");

        rig.run(request("Go.").sessionId("s"));
        rig.run(request("Again.").sessionId("s"));

        assertThat(rig.model.requests)
                .extracting(request -> request.toolChoice().toString())
                .containsExactly("act", "act", "auto", "act");
    }

    @Test
    void aModelThatDoesNotExistIsNamedWithTheNearest() {
        rig.agent(agent -> agent.model("mian"));

        assertEnded(rig.run("Go."), Run.Status.FAILED, Failure.NOT_FOUND, "mortise.model.mian.provider", "'main'");
    }

    @Test
    void anAgentThatNeverAnswersReachesTheDefaultLimit() {
        rig.module.tool("act", rig.effect());
        rig.agent().model.then(call("act", "again"));

        Run run = rig.run("Go.");

        assertEnded(run, Run.Status.LIMIT_REACHED, "max_rounds", "25");
        assertThat(rig.model.requests).hasSize(25);
        Script.requireValid(rig.transcript(run));
    }

    @Test
    void tooManyCallsInOneReplyReachALimitAndNoneRuns() {
        rig.settings.put("mortise.limits.calls-per-round", "1");
        rig.module.tool("act", rig.effect());
        rig.agent().model.then(calls(call("act", "a"), call("act", "b")));

        assertEnded(rig.run("Go."), Run.Status.LIMIT_REACHED, "max_calls", "mortise.limits.calls-per-round");
        assertThat(rig.log).isEmpty();
    }

    @Test
    void anAnswerThatRanOutOfTokensIsNotASuccess() {
        rig.agent()
                .model
                .then(ModelResponse.of("The total is 1").toBuilder()
                        .finishReason(ModelResponse.LENGTH)
                        .build());

        assertEnded(rig.run("Go."), Run.Status.LIMIT_REACHED, "max_output_tokens");
    }

    @Test
    void theErrorForAMissingValueSaysHowToWriteABraceAndThatWorks() {
        rig.module.agent(Agent.named("escaped").instruction("cd $\\{DIR} and get /tickets/\\{id}"));
        rig.agent(agent -> agent.instruction("cd ${DIR}")).model.then("Done.");

        assertEnded(rig.run("Go."), Run.Status.FAILED, Failure.INVALID, "backslash", "\\{DIR}");
        rig.run(RunRequest.of("escaped", "Go.").toBuilder());
        assertThat(rig.model.last().instructions()).contains("cd ${DIR} and get /tickets/{id}");
    }

    @Test
    void generateTellsRequestsApartByAllThatIsInThem() {
        ToolResult shot = ToolResult.ok("");
        List<IntFunction<ModelRequest.Builder>> variants = List.of(
                n -> ModelRequest.builder()
                        .addMessage(Message.of(
                                Message.Role.USER, List.of(Part.media("image/png", new byte[] {(byte) n})))),
                n -> ModelRequest.builder()
                        .addMessage(Message.of(
                                Message.Role.TOOL,
                                List.of(Part.result(
                                        "c",
                                        "camera",
                                        shot.withMedia(
                                                List.of(Part.media("image/png", "https://example.org/" + n))))))),
                n -> ModelRequest.builder().options(ModelOptions.DEFAULTS.withMaxOutputTokens(n)),
                n -> ModelRequest.builder()
                        .tools(List.of(ToolSpec.named("t").description("" + n).build())));

        assertThat(variants)
                .allSatisfy(request -> assertThat(
                                RequestDigest.of("", request.apply(1).build()))
                        .isEqualTo(RequestDigest.of("", request.apply(1).build()))
                        .isNotEqualTo(RequestDigest.of("", request.apply(2).build())));
    }
}
