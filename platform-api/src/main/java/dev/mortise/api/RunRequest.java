package dev.mortise.api;

import static java.util.Objects.requireNonNull;

import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What to run. */
public final class RunRequest {
    /** What happens when the session has a run that has not ended. */
    public enum IfBusy {
        /** The new run waits its turn. */
        QUEUE,
        /** The new run is refused. */
        REJECT,
        /** The earlier runs are cancelled. */
        CANCEL,
        /** The new run starts as soon as the earlier ones only wait. Each joins the session's history when it ends. */
        CONTINUE
    }

    private final String agent;
    private final Message input;
    private final @Nullable String sessionId;
    private final JsonObject state;
    private final @Nullable List<Message> history;
    private final List<String> instructions;
    private final List<ToolSpec> tools;
    private final ModelOptions options;
    private final IfBusy ifBusy;
    private final @Nullable String idempotencyKey;
    private final @Nullable String traceparent;
    private final @Nullable String parent;
    private final Map<String, String> metadata;

    private RunRequest(Builder builder) {
        agent = builder.agent;
        input = builder.input;
        sessionId = builder.sessionId;
        state = builder.state;
        history = builder.history;
        instructions = builder.instructions;
        tools = builder.tools;
        options = builder.options;
        ifBusy = builder.ifBusy;
        idempotencyKey = builder.idempotencyKey;
        traceparent = builder.traceparent;
        parent = builder.parent;
        metadata = builder.metadata;
    }

    public static RunRequest of(String agent, String input) {
        return builder(agent, Message.user(input)).build();
    }

    public static Builder builder(String agent, Message input) {
        return new Builder(agent, input);
    }

    public String agent() {
        return agent;
    }

    public Message input() {
        return input;
    }

    public Optional<String> sessionId() {
        return Optional.ofNullable(sessionId);
    }

    public JsonObject state() {
        return state;
    }

    public Optional<List<Message>> history() {
        return Optional.ofNullable(history);
    }

    public List<String> instructions() {
        return instructions;
    }

    public List<ToolSpec> tools() {
        return tools;
    }

    public ModelOptions options() {
        return options;
    }

    public IfBusy ifBusy() {
        return ifBusy;
    }

    public Optional<String> idempotencyKey() {
        return Optional.ofNullable(idempotencyKey);
    }

    public Optional<String> traceparent() {
        return Optional.ofNullable(traceparent);
    }

    public Optional<String> parent() {
        return Optional.ofNullable(parent);
    }

    public Map<String, String> metadata() {
        return metadata;
    }

    public Builder toBuilder() {
        return builder(agent, input)
                .sessionId(sessionId)
                .state(state)
                .history(history)
                .instructions(instructions)
                .tools(tools)
                .options(options)
                .ifBusy(ifBusy)
                .idempotencyKey(idempotencyKey)
                .traceparent(traceparent)
                .parent(parent)
                .metadata(metadata);
    }

    /** Builds a {@link RunRequest}. */
    public static final class Builder {
        private final String agent;
        private final Message input;
        private @Nullable String sessionId;
        private JsonObject state = JsonValue.EMPTY_JSON_OBJECT;
        private @Nullable List<Message> history;
        private List<String> instructions = List.of();
        private List<ToolSpec> tools = List.of();
        private ModelOptions options = ModelOptions.DEFAULTS;
        private IfBusy ifBusy = IfBusy.QUEUE;
        private @Nullable String idempotencyKey;
        private @Nullable String traceparent;
        private @Nullable String parent;
        private Map<String, String> metadata = Map.of();

        private Builder(String agent, Message input) {
            this.agent = requireNonNull(agent, "agent");
            this.input = requireNonNull(input, "input");
        }

        /** Continues this session of the user's, or begins it. By default a run has a new one. */
        public Builder sessionId(@Nullable String sessionId) {
            this.sessionId = sessionId;
            return this;
        }

        /** Sets values in state before the first step, each under the name of a {@link Key}. */
        public Builder state(JsonObject state) {
            state.keySet().forEach(Names::ofKey);
            this.state = state;
            return this;
        }

        /**
         * Gives the conversation so far, oldest first, for a caller who keeps it. The run sees it in place of its
         * session's messages, and does not add it to them. The user's messages pass {@link Hook#onInput} as the input
         * does. A call that has no result is closed with an error.
         */
        public Builder history(@Nullable List<Message> history) {
            this.history = history == null ? null : List.copyOf(history);
            return this;
        }

        /** Adds paragraphs after the agent's own instruction. Each passes {@link Hook#onInput}. Delegates get none. */
        public Builder instructions(List<String> instructions) {
            this.instructions = List.copyOf(instructions);
            return this;
        }

        /**
         * Offers the model tools that the caller runs. A call to one is a wait of the kind {@link Wait#CALL}, whose answer is its
         * result. Hooks and budgets apply to it, and its description passes {@link Hook#onInput}. One whose name the agent
         * already has is left out, and delegates get none.
         */
        public Builder tools(List<ToolSpec> tools) {
            this.tools = List.copyOf(tools);
            return this;
        }

        /** Overrides the agent's options, though not its delegates'. Its own limit on tokens can only be lowered. */
        public Builder options(ModelOptions options) {
            this.options = requireNonNull(options, "options");
            return this;
        }

        public Builder ifBusy(IfBusy ifBusy) {
            this.ifBusy = requireNonNull(ifBusy, "ifBusy");
            return this;
        }

        /** Makes the same request from the same user return the first one's run. */
        public Builder idempotencyKey(@Nullable String idempotencyKey) {
            this.idempotencyKey = idempotencyKey;
            return this;
        }

        /**
         * Puts the run under this W3C trace context or, if it is empty or malformed, in a trace of its own. By default
         * it goes under the current span.
         */
        public Builder traceparent(@Nullable String traceparent) {
            this.traceparent = traceparent;
            return this;
        }

        /**
         * Makes the run a part of another of the same user's, which must not have ended. It is cancelled if that one ends
         * without completing, and is erased with it.
         */
        public Builder parent(@Nullable String runId) {
            this.parent = runId;
            return this;
        }

        /** Attaches up to 16 values by which the run can be found, such as a ticket's number. No model is told them. */
        public Builder metadata(Map<String, String> metadata) {
            this.metadata = Collections.unmodifiableMap(new TreeMap<>(Map.copyOf(metadata)));
            return this;
        }

        public RunRequest build() {
            return new RunRequest(this);
        }
    }
}
