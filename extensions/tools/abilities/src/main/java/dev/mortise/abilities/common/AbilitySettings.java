package dev.mortise.abilities.common;

import dev.mortise.api.Failure;
import dev.mortise.api.Settings;
import dev.mortise.api.StepContext;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The abilities' settings as they apply to one agent: its own where it has them, else those of all agents. */
public record AbilitySettings(Settings own, String agent) {
    public static AbilitySettings of(StepContext context) {
        return new AbilitySettings(context.settings(), context.listedBy());
    }

    /** Another agent's, as far as the configuration gives them. */
    public AbilitySettings ofAgent(String name) {
        return new AbilitySettings(own.root().under("mortise.agent").under(name), name);
    }

    public Optional<String> text(String key) {
        return read(settings -> settings.get(key));
    }

    public List<String> list(String key) {
        return read(settings -> Optional.of(settings.list(key)).filter(items -> !items.isEmpty()))
                .orElse(List.of());
    }

    public int integer(String key, int least, int otherwise) {
        return read(settings -> settings.integer(key, least)).orElse(otherwise);
    }

    public Duration duration(String key, Duration otherwise) {
        return read(settings -> settings.duration(key)).orElse(otherwise);
    }

    /** A wrong value fails the runs that need it, rather than the module and so every other ability. */
    public <T> Optional<T> read(Function<Settings, Optional<T>> reader) {
        try {
            return reader.apply(own).or(() -> reader.apply(own.root().under("mortise.abilities")));
        } catch (IllegalArgumentException e) {
            throw Failure.permanent(Failure.INVALID, e.getMessage() + ".").causedBy(e);
        }
    }
}
