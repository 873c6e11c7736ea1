package dev.mortise.core.step.model;

/** Where the text of a model's reply goes while it is being made. */
public interface TextSink {
    TextSink NONE = new TextSink() {};

    /** Whether the model should stream. */
    default boolean isWanted() {
        return false;
    }

    default void emit(String text) {}

    /** Takes back all that was emitted, because its try has failed. */
    default void reset() {}
}
