package dev.mortise.models.common.repair.rules;

import dev.mortise.api.Message;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Part;
import jakarta.json.JsonObject;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** One change to requests that keeps their meaning. It leaves a request alone that has nothing for it to change. */
public final class Repair {
    /** For how long a repair that worked is kept. */
    public enum Scope {
        MODEL,
        /** For what one user sent, which must not change anybody else's requests. */
        SESSION,
        CALL
    }

    /** The order in which repairs are made, since one can add an instruction or a message that a later one moves. */
    public enum Stage {
        CONTENT,
        INSTRUCTIONS,
        ROLES
    }

    /** Turns a reply to the repaired request into one to the request as it was. */
    interface Restorer extends BiFunction<ModelResponse, ModelRequest, ModelResponse> {}

    private final String description;
    private Object subject = "";
    private Scope scope = Scope.MODEL;
    private Stage stage = Stage.CONTENT;
    private UnaryOperator<ModelRequest> rewrite = request -> request;
    private Optional<UnaryOperator<JsonObject>> edit = Optional.empty();
    private Restorer restorer = (response, request) -> response;
    private Predicate<ModelRequest> streams = request -> true;

    /** @param description for the log; it completes "It is now asked …", and quotes nothing of a user's */
    Repair(String description) {
        this.description = description;
    }

    /** Tells it from other repairs of the same description. */
    Repair about(Object subject) {
        this.subject = subject;
        return this;
    }

    Repair keptFor(Scope scope) {
        this.scope = scope;
        return this;
    }

    Repair at(Stage stage) {
        this.stage = stage;
        return this;
    }

    /** Changes the request before the provider writes it. */
    Repair rewriting(UnaryOperator<ModelRequest> rewrite) {
        this.rewrite = rewrite;
        return this;
    }

    Repair rewritingMessages(UnaryOperator<List<Message>> change) {
        return rewriting(request ->
                request.toBuilder().messages(change.apply(request.messages())).build());
    }

    Repair rewritingEachMessage(UnaryOperator<Message> change) {
        return rewritingMessages(messages -> messages.stream().map(change).toList());
    }

    Repair rewritingEachPart(UnaryOperator<Part> change) {
        return rewritingEachMessage(message ->
                message.withParts(message.parts().stream().map(change).toList()));
    }

    /** Changes the body that the provider wrote. */
    Repair editing(UnaryOperator<JsonObject> edit) {
        this.edit = Optional.of(edit);
        return this;
    }

    Repair restoring(Restorer restorer) {
        this.restorer = restorer;
        return this;
    }

    Repair streamingOnlyIf(Predicate<ModelRequest> streams) {
        this.streams = streams;
        return this;
    }

    public String description() {
        return description;
    }

    /** Equal for repairs that make the same change. */
    public Object key() {
        return List.of(description, subject);
    }

    public Scope scope() {
        return scope;
    }

    public Stage stage() {
        return stage;
    }

    public ModelRequest rewrite(ModelRequest request) {
        return rewrite.apply(request);
    }

    public Optional<UnaryOperator<JsonObject>> edit() {
        return edit;
    }

    public ModelResponse restore(ModelResponse response, ModelRequest request) {
        return restorer.apply(response, request);
    }

    public boolean streams(ModelRequest request) {
        return streams.test(request);
    }
}
