package dev.mortise.abilities.redact;

import dev.mortise.abilities.common.AbilitySettings;
import dev.mortise.api.Settings;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the {@code redact.*} settings say for one agent. */
record RedactionSettings(AbilitySettings settings) {
    private static final String KINDS = "redact.kinds";
    private static final String PATTERNS = "redact.pattern";

    List<String> revealTo() {
        return settings.list("redact.reveal-to");
    }

    /** The team's own come first, since they say more of a number than that it could be a phone's. */
    List<DataKind> kinds() {
        List<DataKind> kinds = new ArrayList<>();
        Stream.of(settings.own(), settings.own().root().under("mortise.abilities"))
                .flatMap(block -> block.under(PATTERNS).keys().stream())
                .distinct()
                .sorted()
                .forEach(name -> settings.read(
                                block -> block.under(PATTERNS).get(name, "a regular expression", Pattern::compile))
                        .ifPresent(pattern -> kinds.add(new DataKind.Patterned(name, pattern))));
        kinds.addAll(settings.read(
                        block -> block.get(KINDS, "a list of email, id, iban, card and phone", value -> builtIn(block)))
                .orElseGet(() -> EnumSet.allOf(PersonalDataKind.class)));
        return kinds;
    }

    private static Set<PersonalDataKind> builtIn(Settings block) {
        return EnumSet.copyOf(block.list(KINDS).stream()
                .map(name -> PersonalDataKind.valueOf(name.toUpperCase(Locale.ROOT)))
                .toList());
    }
}
