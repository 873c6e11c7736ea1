package dev.mortise.core.people;

import static dev.mortise.core.rig.Script.call;
import static dev.mortise.core.rig.Script.calls;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.mortise.api.Approval;
import dev.mortise.api.Approvers;
import dev.mortise.api.Failure;
import dev.mortise.api.Hook;
import dev.mortise.api.Key;
import dev.mortise.api.Message;
import dev.mortise.api.Run;
import dev.mortise.api.StepContext;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolResult;
import dev.mortise.api.ToolSpec;
import dev.mortise.api.Toolset;
import dev.mortise.api.User;
import dev.mortise.api.Verdict;
import dev.mortise.api.Wait;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.rig.Definitions;
import dev.mortise.core.service.data.UserTokens;
import jakarta.json.JsonValue;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.logging.Logger;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import org.junit.jupiter.api.Test;

class SignInTest extends WithPeople {
    private static final User ANN = User.of("ann");
    private static final String TOKEN = "ey.secret.token";

    private void tokens(UserTokens.Outcome outcome) {
        rig.userTokens = (user, target) -> outcome;
    }

    private Run runWith(Definitions.Code code) {
        rig.module.tool("book", code);
        rig.agent().model.then(call("book", "leave"), "Done.");
        return run(ANN, "Book leave");
    }

    private Object book(String label, StepContext context) {
        return rig.log.add(label + " with " + context.accessToken("hr"));
    }

    private Run afterSignIn(Run run, String credentials) {
        rig.services().credentials().signedIn("ann", credentials);
        return rig.settled(run);
    }

    @Test
    void aRunWaitsThroughACrashForANewSignInAndThenActsOnce() {
        tokens(new UserTokens.SignInNeeded("old", null));
        Run run = runWith((label, context) -> {
            try {
                return book(label, context);
            } catch (Failure failure) {
                throw new IllegalStateException("As a client library wraps it", failure);
            }
        });
        assertThat(inbox(ANN))
                .singleElement()
                .matches(wait -> wait.getString("kind").equals(Wait.SIGN_IN));
        rig.crash();
        assertThat(afterSignIn(run, "old").status()).isEqualTo(Run.Status.WAITING);

        tokens(new UserTokens.Granted(TOKEN));

        assertCompleted(afterSignIn(run, "new"), "Done.");
        assertThat(rig.log).containsExactly("leave with " + TOKEN);
    }

    @Test
    void theUserCanGiveUp() {
        tokens(new UserTokens.SignInNeeded("old", null));

        assertCompleted(answer(ANN, runWith(this::book), JsonValue.FALSE), "Done.");

        assertThat(rig.model.results().get(0)).contains("chose not to sign in");
    }

    @Test
    void aProviderThatRefusesANewTokenTooIsQuoted() {
        tokens(new UserTokens.SignInNeeded("old", "invalid_request"));
        Run run = runWith(this::book);
        assertThat(answer(ANN, run, JsonValue.TRUE).status()).isEqualTo(Run.Status.WAITING);
        tokens(new UserTokens.SignInNeeded("new", "invalid_request Exchange is off"));

        assertCompleted(afterSignIn(run, "new"), "Done.");

        assertThat(rig.model.results().get(0)).contains("Exchange is off");
    }

    @Test
    void aToolThatHasUsedATokenIsNotRunAgain() {
        tokens(new UserTokens.Granted(TOKEN));

        Run run = runWith((label, context) -> {
            book(label, context);
            tokens(new UserTokens.SignInNeeded("old", null));
            return book(label, context);
        });

        assertCompleted(run, "Done.");
        assertThat(rig.model.results().get(0)).contains("a part of its work");
        assertThat(rig.log).hasSize(1);
    }

    @Test
    void aHookAndAToolsetWaitToo() {
        rig.module
                .bean("asking", 1, new Hook() {
                    @Override
                    public Message onInput(Message input, StepContext context) {
                        context.accessToken("hr");
                        return input;
                    }
                })
                .bean("crm", null, new Toolset() {
                    @Override
                    public List<ToolSpec> tools(StepContext context) {
                        context.accessToken("crm");
                        return List.of(ToolSpec.named("find").build());
                    }

                    @Override
                    public ToolResult call(ToolCall call, StepContext context) {
                        return ToolResult.ok("");
                    }
                });
        rig.agent(agent -> agent.toolsets("crm")).model.then("Hello.");
        tokens(new UserTokens.SignInNeeded("old", null));
        Run run = run(ANN, "Hi");
        assertThat(run.waits().get(0).prompt()).contains("'hr'");
        rig.userTokens = (user, target) ->
                target.equals("hr") ? new UserTokens.Granted(TOKEN) : new UserTokens.SignInNeeded("new", null);
        assertThat(afterSignIn(run, "new").waits().get(0).prompt()).contains("'crm'");
        tokens(new UserTokens.Granted(TOKEN));

        assertCompleted(afterSignIn(run, "newer"), "Hello.");

        assertThat(rig.model.last().tools()).extracting(ToolSpec::name).containsExactly("find");
    }

    @Test
    void aTokenReachesNeitherTheJournalNorTheModelNorTheLog() {
        tokens(new UserTokens.Granted(TOKEN));
        rig.module.tool("echo", (label, context) -> {
            String token = context.accessToken("hr");
            context.state().set(Key.of("kept", String.class), token);
            context.note("sent", Map.of(token, List.of("Bearer " + token)));
            context.once("first", String.class, () -> token);
            return switch (label) {
                case "text" -> "Got " + token;
                case "json" -> Map.of("header", token);
                case "failure" -> throw Failure.permanent("Refused " + token);
                default -> throw new IllegalStateException("Wrapped", new IOException("Bad " + token));
            };
        });
        rig.agent()
                .model
                .then(
                        calls(
                                call("echo", "text"),
                                call("echo", "json"),
                                call("echo", "failure"),
                                call("echo", "exception")),
                        "Done.");
        var log = new ByteArrayOutputStream();
        var handler = new StreamHandler(log, new SimpleFormatter());
        Logger logger = Logger.getLogger("dev.mortise");
        logger.addHandler(handler);

        Run run = run(ANN, "Echo");

        logger.removeHandler(handler);
        handler.flush();
        assertThat(rig.model.results()).startsWith("Got [token]", "{\"header\":\"[token]\"}", "Refused [token]");
        assertThat(log.toString(UTF_8)).contains("Bad [token]").doesNotContain(TOKEN);
        assertThat(rig.opened().journal().entries(run.id(), 0, 999).toString())
                .contains("[token]")
                .doesNotContain(TOKEN);
    }

    @Test
    void aTokenThatAHookPassesOnReachesTheToolAlone() {
        tokens(new UserTokens.Granted(TOKEN));
        rig.module.bean("passing", 1, new Hook() {
            @Override
            public Verdict<ToolCall, ToolResult> beforeTool(ToolCall call, StepContext context) {
                String token = context.accessToken("hr");
                return Verdict.approval(
                        call.withArguments(Jsons.object().add("label", token).build()),
                        "Use " + token,
                        Approval.by(Approvers.USER).showing("Token", token));
            }

            @Override
            public ToolResult afterTool(ToolCall call, ToolResult result, StepContext context) {
                return ToolResult.error("401 for " + context.accessToken("hr"));
            }
        });

        Run run = answer(ANN, runWith((label, context) -> rig.log.add(label)), JsonValue.TRUE);

        assertThat(rig.log).containsExactly(TOKEN);
        assertThat(rig.model.results().get(0)).contains("401 for [token]");
        assertThat(rig.events(run)).noneMatch(event -> event.data().toString().contains(TOKEN));
    }
}
