package dev.mortise.core.step.execution;

import dev.mortise.api.Failure;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolResult;
import dev.mortise.api.Wait;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.machine.StepStates;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.WaitRequest;
import dev.mortise.core.service.data.UserTokens;
import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArraySet;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** The tokens that one attempt gets for its user. It keeps them out of all that the attempt records, and knows when to wait for a sign-in. */
public final class StepTokens {
    private static final String HIDDEN = "[token]";

    private final StepExecution execution;
    private final Set<String> given = new CopyOnWriteArraySet<>();
    private volatile @Nullable Need need;
    private volatile boolean inUnsafeTool;
    private volatile boolean mayRunAgain = true;

    private record Need(Failure thrown, WaitRequest signIn) {}

    StepTokens(StepExecution execution) {
        this.execution = execution;
    }

    public String tokenFor(String target) {
        UserTokens.Outcome outcome = execution
                .services()
                .userTokens()
                .tokenFor(execution.attempt().run().user(), target);
        if (outcome instanceof UserTokens.Granted granted) {
            given.add(granted.token());
            if (inUnsafeTool) {
                mayRunAgain = false;
            }
            return granted.token();
        }
        throw signInFor(target, (UserTokens.SignInNeeded) outcome);
    }

    /** Once a tool that is not idempotent has had a token, it may have used it, and so must not run again. */
    public void toolStarts(boolean idempotent) {
        inUnsafeTool = !idempotent;
    }

    /** What stands in for a tool that has failed cannot wait for a sign-in, since the step would then repeat the tool. */
    public void forbidRerun() {
        mayRunAgain = false;
    }

    /** What is to be reported of an exception: the call for a sign-in, however a library has wrapped it, and else nothing that holds a token. */
    public Throwable reportable(Throwable thrown) {
        return needBehind(thrown).<Throwable>map(Need::thrown).orElseGet(() -> hidden(thrown));
    }

    /** The facts that end the attempt with a wait for the user, if that is what lies behind this failure. */
    public Optional<List<Fact>> pauseFor(Throwable thrown) {
        return needBehind(thrown).map(needed -> execution.pause(needed.signIn()));
    }

    public String hidden(String text) {
        return given.stream().reduce(text, (rest, token) -> rest.replace(token, HIDDEN));
    }

    public ToolCall hidden(ToolCall call) {
        JsonObject arguments = hidden(call.arguments()).asJsonObject();
        return arguments.equals(call.arguments()) ? call : call.withArguments(arguments);
    }

    public ToolResult hidden(ToolResult normalized) {
        return normalized.withValue(
                normalized.value() instanceof JsonValue json ? hidden(json) : hidden(normalized.text()));
    }

    public JsonValue hidden(JsonValue json) {
        if (given.isEmpty()) {
            return json;
        }
        if (json instanceof JsonObject object) {
            JsonObjectBuilder members = Jsons.object();
            object.forEach((name, value) -> members.add(hidden(name), hidden(value)));
            return members.build();
        } else if (json instanceof JsonArray items) {
            return Jsons.array(items.stream().map(this::hidden));
        }
        return json instanceof JsonString text ? Jsons.text(hidden(text.getString())) : json;
    }

    private Throwable hidden(Throwable thrown) {
        String trace = given.isEmpty() ? "" : ExceptionUtils.getStackTrace(thrown);
        if (hidden(trace).equals(trace)) {
            return thrown;
        }
        var quoted = new RuntimeException(hidden(trace));
        if (thrown instanceof Failure failure) {
            String message = hidden(failure.getMessage());
            return (failure.isRetryable()
                            ? Failure.retryable(failure.code(), message)
                            : Failure.permanent(failure.code(), message))
                    .causedBy(quoted);
        }
        return quoted;
    }

    private Optional<Need> needBehind(Throwable thrown) {
        return Optional.ofNullable(need)
                .filter(needed -> ExceptionUtils.getThrowableList(thrown).contains(needed.thrown()));
    }

    /** A provider gives the same error for a session that has ended and for a wrong setting, so the user is asked only once. */
    private Failure signInFor(String target, UserTokens.SignInNeeded needed) {
        List<StepStates.Answered> earlier = execution.attempt().progress().recorded().answers().values().stream()
                .filter(answered -> answered.closed().kind().equals(Wait.SIGN_IN))
                .toList();
        if (earlier.stream().anyMatch(answered -> answered.answer().equals(JsonValue.FALSE))) {
            return Failure.permanent(
                    Failure.FORBIDDEN,
                    "The user chose not to sign in, so nothing can be done for them at '" + target + "'.");
        } else if (needed.refusal() != null
                && earlier.stream()
                        .anyMatch(answered -> !answered.closed().pause().isSignInAfter(needed.credentials()))) {
            return Failure.permanent(
                    Failure.FORBIDDEN,
                    "The identity provider gives no token for '" + target + "', even after a new sign-in: "
                            + needed.refusal());
        } else if (!mayRunAgain) {
            return Failure.permanent(
                    Failure.OUTCOME_UNKNOWN,
                    "The user's sign-in ran out during the call, which may have done a part of its work. Check before you repeat it.");
        }
        Failure thrown = Failure.permanent(
                "sign_in_needed",
                "The user must sign in again before anything can be done for them at '" + target + "'.");
        need = new Need(
                thrown,
                WaitRequest.signIn(
                        needed.credentials(),
                        execution.view().frame(),
                        "Sign in again, so that this can go on at '" + target + "' in your name."));
        return thrown;
    }
}
