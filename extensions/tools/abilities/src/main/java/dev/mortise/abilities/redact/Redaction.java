package dev.mortise.abilities.redact;

import dev.mortise.abilities.common.AbilitySettings;
import dev.mortise.api.MaskingHook;
import dev.mortise.api.Message;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Settings;
import dev.mortise.api.StepContext;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolResult;
import jakarta.inject.Named;
import jakarta.inject.Singleton;
import jakarta.json.JsonValue;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;

/** Replaces personal data in the input, in the model's replies and in tools' results by the name of its kind. */
@Singleton
@Named("redact")
final class Redaction implements MaskingHook {
    private static final String KEY = "redact.kinds";

    @Override
    public Message onInput(Message input, StepContext context) {
        return redactor(context).clean(input);
    }

    @Override
    public ModelResponse afterModel(ModelResponse response, StepContext context) {
        return response.toBuilder()
                .message(redactor(context).clean(response.message()))
                .build();
    }

    @Override
    public ToolResult afterTool(ToolCall call, ToolResult result, StepContext context) {
        Redactor redactor = redactor(context);
        return result.withValue(
                result.value() instanceof JsonValue json ? redactor.clean(json) : redactor.clean(result.text()));
    }

    private Redactor redactor(StepContext context) {
        return new Redactor(AbilitySettings.of(context)
                .read(block -> block.get(KEY, "a list of email, id, iban, card and phone", value -> kinds(block)))
                .orElseGet(() -> EnumSet.allOf(PersonalDataKind.class)));
    }

    private static Set<PersonalDataKind> kinds(Settings block) {
        return EnumSet.copyOf(block.list(KEY).stream()
                .map(name -> PersonalDataKind.valueOf(name.toUpperCase(Locale.ROOT)))
                .toList());
    }
}
