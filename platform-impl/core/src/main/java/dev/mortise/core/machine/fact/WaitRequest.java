package dev.mortise.core.machine.fact;

import dev.mortise.api.ToolCall;
import dev.mortise.api.Wait;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.time.Instant;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a step waits for. Approvals, questions, signals and sleeps are all this.
 *
 * @param topic under which the step finds the answer when it runs again; an approval's begins with its kind
 *
 * @param frame the frame that it holds up
 * @param fallback the answer if it expires
 * @param outage the model or tool whose return ends this sleep early
 */
public record WaitRequest(
        String kind,
        String topic,
        String frame,
        String prompt,
        Optional<ToolCall> call,
        Respondents audience,
        Optional<Instant> expiresAt,
        JsonValue fallback,
        @Nullable String outage) {
    /** The topic of the sleeps between a failing step's attempts. */
    public static final String RETRY = "retry";

    /** The topic of the sleeps until a database can say whether a tool's transaction has committed. */
    public static final String SETTLE = "settle";

    public WaitRequest(
            String kind,
            String topic,
            String frame,
            String prompt,
            Optional<ToolCall> call,
            Respondents audience,
            Optional<Instant> expiresAt,
            JsonValue fallback) {
        this(kind, topic, frame, prompt, call, audience, expiresAt, fallback, null);
    }

    /** Who may answer and how. {@code type} names the class that the answer will be read as. */
    public record Respondents(
            Set<String> roles, Optional<JsonObject> schema, Optional<String> type, Optional<String> signalKey) {
        public static Respondents of(Set<String> roles) {
            return new Respondents(roles, Optional.empty(), Optional.empty(), Optional.empty());
        }
    }

    public static WaitRequest sleep(String topic, String frame, String prompt, Instant until) {
        return new WaitRequest(
                Wait.SLEEP,
                topic,
                frame,
                prompt,
                Optional.empty(),
                Respondents.of(Set.of()),
                Optional.of(until),
                JsonValue.NULL);
    }

    public WaitRequest endingWith(@Nullable String outageOf) {
        return new WaitRequest(kind, topic, frame, prompt, call, audience, expiresAt, fallback, outageOf);
    }
}
