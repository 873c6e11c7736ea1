package dev.mortise.core.service;

import dev.mortise.api.Failure;
import dev.mortise.api.Message;
import dev.mortise.api.ModelOptions;
import dev.mortise.api.Part;
import dev.mortise.api.RunRequest;
import dev.mortise.api.ToolSpec;
import dev.mortise.api.User;
import dev.mortise.core.engine.events.RunJson;
import dev.mortise.core.json.Digests;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.json.MessageJson;
import dev.mortise.core.machine.Identifiers;
import dev.mortise.core.machine.Tenants;
import dev.mortise.core.machine.fact.CallerOverrides;
import jakarta.json.JsonArrayBuilder;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Checks a request for a run, and tells whether two ask for the same. */
final class RunRequestChecks {
    private static final int MOST_METADATA = 16;

    private RunRequestChecks() {}

    static void check(User user, RunRequest request) {
        Identifiers.check("A user's name", user.name());
        Identifiers.check("A user's id", user.id());
        request.parent().ifPresent(id -> Identifiers.check("A parent's id", id));
        request.sessionId().ifPresent(id -> Identifiers.check("sessionId", id));
        request.idempotencyKey().ifPresent(key -> Identifiers.check("An idempotency key", key));
        Tenants.checked(user);
        check(request.metadata());
        Set<String> tools = new HashSet<>();
        for (ToolSpec tool : request.tools()) {
            if (!tools.add(tool.name())) {
                throw Failure.permanent(Failure.INVALID, "Two of the caller's tools are named '" + tool.name() + "'.");
            }
        }
        Message input = request.input();
        if (!input.parts().stream().allMatch(part -> part instanceof Part.Text || part instanceof Part.Media)) {
            throw Failure.permanent(Failure.INVALID, "input may hold only text and media.");
        }
        if (input.text().isBlank() && input.parts(Part.Media.class).isEmpty()) {
            throw Failure.permanent(Failure.INVALID, "input is blank. Give the agent some text, an image or a file.");
        }
    }

    static void check(Map<String, String> metadata) {
        if (metadata.size() > MOST_METADATA) {
            throw Failure.permanent(
                    Failure.INVALID,
                    "metadata may have " + MOST_METADATA + " values at most, not " + metadata.size() + ".");
        }
        metadata.forEach((name, value) -> Identifiers.check(
                "The value of metadata '" + Identifiers.check("A name in metadata", name) + "'", value));
    }

    static CallerOverrides overrides(User user, RunRequest request) {
        return CallerOverrides.of(
                request.history().map(given -> CallerHistory.tidy(given, user.name(), request.agent())),
                request.instructions(),
                request.tools().stream()
                        .map(tool -> new CallerOverrides.CallerTool(tool.name(), tool.description(), tool.schema()))
                        .toList(),
                request.options());
    }

    /** The trace context is left out, since a client's retry has a new one. */
    static String digest(RunRequest request) {
        JsonArrayBuilder asked = Jsons.array()
                .add(request.agent())
                .add(Jsons.array(request.input().parts().stream().map(MessageJson::of)))
                .add(request.sessionId().orElse(""))
                .add(request.state())
                .add(request.ifBusy().name());
        request.history()
                .ifPresent(history -> asked.add(Jsons.array(history.stream().map(MessageJson::served))));
        request.instructions().forEach(asked::add);
        request.tools()
                .forEach(tool -> asked.add(
                        Jsons.array().add(tool.name()).add(tool.description()).add(tool.schema())));
        ModelOptions options = request.options();
        if (!CallerOverrides.of(Optional.empty(), List.of(), List.of(), options).equals(CallerOverrides.NONE)) {
            asked.add(List.of(options.temperature(), options.topP(), options.maxOutputTokens(), options.stopSequences())
                    .toString());
        }
        if (!request.metadata().isEmpty()) {
            asked.add(RunJson.textsByName(request.metadata()));
        }
        return Digests.of(asked.build());
    }
}
