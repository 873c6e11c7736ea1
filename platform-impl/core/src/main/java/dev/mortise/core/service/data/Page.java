package dev.mortise.core.service.data;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Part of a list, and the cursor that continues it if there is more. */
public record Page<T>(List<T> items, Optional<String> next) {
    /** Which part is wanted: at most {@code limit} items after the cursor. */
    public record Request(@Nullable String cursor, int limit) {
        public static Request first(int limit) {
            return new Request(null, limit);
        }
    }

    public static <T> Page<T> empty() {
        return new Page<>(List.of(), Optional.empty());
    }

    public <R> Page<R> map(Function<? super T, ? extends R> change) {
        return new Page<>(items.stream().<R>map(change).toList(), next);
    }
}
