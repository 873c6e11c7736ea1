package dev.mortise.core.machine.frame;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Changed copies of the immutable collections that states hold. */
public final class ImmutableCopies {
    private ImmutableCopies() {}

    public static <T> List<T> plus(List<T> items, List<T> more) {
        List<T> all = new ArrayList<>(items.size() + more.size());
        all.addAll(items);
        all.addAll(more);
        return Collections.unmodifiableList(all);
    }

    public static <T> List<T> with(List<T> items, int index, T item) {
        List<T> copy = new ArrayList<>(items);
        copy.set(index, item);
        return Collections.unmodifiableList(copy);
    }

    static <T> List<T> replacing(List<T> items, T old, T item) {
        return items.stream().map(each -> each.equals(old) ? item : each).toList();
    }

    public static <V> Map<String, V> with(Map<String, V> entries, String key, V value) {
        Map<String, V> copy = new LinkedHashMap<>(entries);
        copy.put(key, value);
        return Collections.unmodifiableMap(copy);
    }

    public static <V> Map<String, V> without(Map<String, V> entries, String key) {
        if (!entries.containsKey(key)) {
            return entries;
        }
        Map<String, V> copy = new LinkedHashMap<>(entries);
        copy.remove(key);
        return Collections.unmodifiableMap(copy);
    }
}
