package dev.mortise.core.policy.queue;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A line for each user, and the users take turns. It is not thread-safe. */
final class UserTurns<T> {
    private final Map<String, Deque<T>> lines = new LinkedHashMap<>();
    private int size;

    void add(String user, T item, boolean first) {
        Deque<T> line = lines.computeIfAbsent(user, absent -> new ArrayDeque<>());
        if (first) {
            line.addFirst(item);
        } else {
            line.addLast(item);
        }
        size++;
    }

    /** The first in the line of the user whose turn it is. */
    @Nullable
    T next() {
        return lines.isEmpty() ? null : lines.values().iterator().next().peekFirst();
    }

    /** @param served whether that was the user's turn, so that they go behind the others */
    void remove(String user, T item, boolean served) {
        Deque<T> line = requireNonNull(lines.get(user));
        line.remove(item);
        size--;
        if (line.isEmpty() || served) {
            lines.remove(user);
        }
        if (!line.isEmpty()) {
            lines.putIfAbsent(user, line);
        }
    }

    void forEach(Consumer<T> action) {
        lines.values().forEach(line -> line.forEach(action));
    }

    int size() {
        return size;
    }
}
