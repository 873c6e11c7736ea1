package dev.mortise.api;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** One entry of a conversation. */
public final class Message {
    /** Who speaks. Instructions are not messages; they are part of the {@link ModelRequest}. */
    public enum Role {
        USER,
        ASSISTANT,
        /** Holds the results of all calls of the message before it, in call order. */
        TOOL
    }

    private final String id;
    private final Role role;
    private final String author;
    private final List<Part> parts;

    private Message(String id, Role role, String author, List<? extends Part> parts) {
        this.id = requireNonNull(id, "id");
        this.role = requireNonNull(role, "role");
        this.author = requireNonNull(author, "author");
        this.parts = List.copyOf(parts);
    }

    public static Message of(Role role, List<? extends Part> parts) {
        return new Message("", role, "", parts);
    }

    public static Message user(String text) {
        return of(Role.USER, List.of(Part.text(text)));
    }

    public static Message assistant(String text) {
        return of(Role.ASSISTANT, List.of(Part.text(text)));
    }

    /** Unique in its session. It is empty until the platform adds the message to a conversation. */
    public String id() {
        return id;
    }

    public Role role() {
        return role;
    }

    /** The name of the user or agent that it comes from, or empty. */
    public String author() {
        return author;
    }

    public List<Part> parts() {
        return parts;
    }

    /** The parts of one kind, in order. */
    public <P extends Part> List<P> parts(Class<P> kind) {
        List<P> found = new ArrayList<>();
        for (Part part : parts) {
            if (kind.isInstance(part)) {
                found.add(kind.cast(part));
            }
        }
        return List.copyOf(found);
    }

    /** All its text parts, joined. */
    public String text() {
        var text = new StringJoiner("");
        parts(Part.Text.class).forEach(part -> text.add(part.text()));
        return text.toString();
    }

    public List<ToolCall> toolCalls() {
        return parts(ToolCall.class);
    }

    public Message withId(String id) {
        return new Message(id, role, author, parts);
    }

    public Message withAuthor(String author) {
        return new Message(id, role, author, parts);
    }

    public Message withParts(List<? extends Part> parts) {
        return new Message(id, role, author, parts);
    }

    /** Replaces all its text, and keeps the other parts. */
    public Message withText(String text) {
        List<Part> replaced = new ArrayList<>(parts);
        replaced.removeIf(Part.Text.class::isInstance);
        if (!text.isEmpty()) {
            long reasoning =
                    parts.stream().takeWhile(Part.Opaque.class::isInstance).count();
            replaced.add((int) reasoning, Part.text(text));
        }
        return withParts(replaced);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Message that
                && id.equals(that.id)
                && role == that.role
                && author.equals(that.author)
                && parts.equals(that.parts);
    }

    @Override
    public int hashCode() {
        return Objects.hash(id, role, author, parts);
    }

    @Override
    public String toString() {
        return role + ": " + parts;
    }
}
