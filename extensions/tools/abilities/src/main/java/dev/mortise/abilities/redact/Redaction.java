package dev.mortise.abilities.redact;

import dev.mortise.abilities.common.AbilitySettings;
import dev.mortise.abilities.common.Texts;
import dev.mortise.api.Failure;
import dev.mortise.api.MaskingHook;
import dev.mortise.api.Message;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Runs;
import dev.mortise.api.StepContext;
import dev.mortise.api.Storage;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolResult;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.inject.Singleton;
import jakarta.json.JsonArray;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonString;
import jakarta.json.JsonValue;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces personal data in the input, in the model's replies and in tools' results by placeholders, and gives named tools the real values. */
@Singleton
@Named("redact")
final class Redaction implements MaskingHook {
    private final Storage storage;
    private final Runs runs;

    @Inject
    Redaction(Storage storage, Runs runs) {
        this.storage = storage;
        this.runs = runs;
    }

    @Override
    public Message onInput(Message input, StepContext context) {
        return masked(context, input.text(), redactor -> redactor.clean(input));
    }

    @Override
    public ModelResponse afterModel(ModelResponse response, StepContext context) {
        return response.toBuilder()
                .message(masked(context, response.message().text(), redactor -> redactor.clean(response.message())))
                .build();
    }

    @Override
    public ToolResult afterTool(ToolCall call, ToolResult result, StepContext context) {
        return result.withValue(masked(
                context,
                result.text(),
                redactor -> result.value() instanceof JsonValue json
                        ? redactor.clean(json)
                        : redactor.clean(result.text())));
    }

    @Override
    public JsonObject reveal(ToolCall call, StepContext context) {
        var settings = new RedactionSettings(AbilitySettings.of(context));
        if (!settings.revealTo().contains(call.name())) {
            return call.arguments();
        }
        var values = new MaskedValues(storage, runs, context, "");
        Pattern placeholders = new Redactor(settings.kinds(), values).placeholders();
        return withEachText(
                        call.arguments(),
                        text -> placeholders
                                .matcher(text)
                                .replaceAll(
                                        found -> Matcher.quoteReplacement(
                                                values.behind(found.group())
                                                        .orElseThrow(
                                                                () -> Failure.permanent(
                                                                        Failure.INVALID_ARGUMENTS,
                                                                        "No value is known for " + found.group()
                                                                                + ". Write a placeholder just as it was given, with its number, or ask the user for the value again.")))))
                .asJsonObject();
    }

    private <T> T masked(StepContext context, String incoming, Function<Redactor, T> cleaning) {
        var settings = new RedactionSettings(AbilitySettings.of(context));
        if (settings.revealTo().isEmpty()) {
            return cleaning.apply(new Redactor(settings.kinds(), Redactor.Placeholder.PLAIN));
        }
        while (true) {
            var values = new MaskedValues(storage, runs, context, incoming);
            T cleaned = cleaning.apply(new Redactor(settings.kinds(), values));
            if (values.save()) {
                return cleaned;
            }
        }
    }

    private static JsonValue withEachText(JsonValue json, UnaryOperator<String> change) {
        if (json instanceof JsonObject object) {
            JsonObjectBuilder members = Texts.JSON.createObjectBuilder();
            object.forEach((name, value) -> members.add(change.apply(name), withEachText(value, change)));
            return members.build();
        } else if (json instanceof JsonArray items) {
            return Texts.JSON
                    .createArrayBuilder(items.stream()
                            .map(item -> withEachText(item, change))
                            .toList())
                    .build();
        }
        return json instanceof JsonString text ? Texts.JSON.createValue(change.apply(text.getString())) : json;
    }
}
