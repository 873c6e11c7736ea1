package dev.mortise.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a tool call comes to: a value, an error for the model to act on, or a pause. */
public final class ToolResult {
    private final Object value;
    private final boolean error;
    private final boolean endsTurn;
    private final @Nullable Question<?> question;
    private final @Nullable Duration sleep;
    private final @Nullable String delegate;
    private final List<Part.Media> media;

    private ToolResult(
            Object value,
            boolean error,
            boolean endsTurn,
            @Nullable Question<?> question,
            @Nullable Duration sleep,
            @Nullable String delegate,
            List<Part.Media> media) {

        this.value = value;
        this.error = error;
        this.endsTurn = endsTurn;
        this.question = question;
        this.sleep = sleep;
        this.delegate = delegate;
        this.media = media;
    }

    /** A success. Text reaches the model as it is, and any other value as JSON. */
    public static ToolResult ok(@Nullable Object value) {
        return new ToolResult(requireNonNullElse(value, JsonValue.NULL), false, false, null, null, null, List.of());
    }

    /** A refusal or an error that the model is told. It is not retried, and does not count against the breaker. */
    public static ToolResult error(String text) {
        return new ToolResult(requireNonNull(text, "text"), true, false, null, null, null, List.of());
    }

    /**
     * Waits for an answer, holding no thread. This try's writes are dropped, and once answered the step runs again from
     * the top, where {@link StepContext#answer} has the answer.
     */
    public static ToolResult ask(Question<?> question, String prompt) {
        return new ToolResult(
                requireNonNull(prompt, "prompt"),
                false,
                false,
                requireNonNull(question, "question"),
                null,
                null,
                List.of());
    }

    /** Ends the call once this long has passed, through any restart and holding no thread. The tool is not run again. */
    public static ToolResult sleep(Duration duration) {
        if (duration.isNegative()) {
            throw new IllegalArgumentException("Cannot sleep for " + duration + ", which is negative");
        }
        return new ToolResult("Slept for " + duration + ".", false, false, null, duration, null, List.of());
    }

    /**
     * Hands the call to an agent or a network, whose output becomes its result. The target must be in a module that the
     * run's own agent uses.
     */
    public static ToolResult delegate(String target, String input) {
        return new ToolResult(
                requireNonNull(input, "input"), false, false, null, null, requireNonNull(target, "target"), List.of());
    }

    /** This result as the agent's answer: the turn ends with this round, and the model is not called again. */
    public ToolResult endingTurn() {
        return new ToolResult(value, error, true, question, sleep, delegate, media);
    }

    /** The same kind of result with another value. */
    public ToolResult withValue(Object value) {
        return new ToolResult(requireNonNull(value, "value"), error, endsTurn, question, sleep, delegate, media);
    }

    /** The same result with these images or files beside its value, in place of any that it had. */
    public ToolResult withMedia(List<Part.Media> media) {
        return new ToolResult(value, error, endsTurn, question, sleep, delegate, List.copyOf(media));
    }

    public List<Part.Media> media() {
        return media;
    }

    /** The value as it was given. In a result that comes from the platform, it is a {@code String} or a {@link JsonValue}. */
    public Object value() {
        return value;
    }

    /** The value as text. In a result that comes from the platform, this is what the model reads. */
    public String text() {
        return value instanceof JsonString string ? string.getString() : value.toString();
    }

    public boolean isError() {
        return error;
    }

    public boolean endsTurn() {
        return endsTurn;
    }

    /** The question, if this result asks one; {@link #text()} is then its prompt. */
    public Optional<Question<?>> question() {
        return Optional.ofNullable(question);
    }

    /** The target, if this result delegates; {@link #text()} is then its input. */
    public Optional<String> delegate() {
        return Optional.ofNullable(delegate);
    }

    /** How long, if this result sleeps. */
    public Optional<Duration> sleep() {
        return Optional.ofNullable(sleep);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ToolResult that
                && value.equals(that.value)
                && error == that.error
                && endsTurn == that.endsTurn
                && Objects.equals(question, that.question)
                && Objects.equals(sleep, that.sleep)
                && Objects.equals(delegate, that.delegate)
                && media.equals(that.media);
    }

    @Override
    public int hashCode() {
        return Objects.hash(value, error, endsTurn, question, sleep, delegate, media);
    }

    @Override
    public String toString() {
        return error ? "error: " + text() : text();
    }
}
