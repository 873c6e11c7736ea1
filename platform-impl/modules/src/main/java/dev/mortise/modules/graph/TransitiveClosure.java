package dev.mortise.modules.graph;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Function;

/** Walks a graph that may have cycles. */
public final class TransitiveClosure {
    private TransitiveClosure() {}

    /** The starting nodes, and all that can be reached from them. */
    public static <T> Set<T> from(Collection<T> start, Function<T, Collection<T>> next) {
        Set<T> seen = new LinkedHashSet<>(start);
        Deque<T> open = new ArrayDeque<>(seen);
        while (!open.isEmpty()) {
            next.apply(open.remove()).stream().filter(seen::add).forEach(open::add);
        }
        return seen;
    }
}
