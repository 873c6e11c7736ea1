package dev.mortise.models.common.repair;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * A thread-safe map that, once it is full, forgets the entry that was used least recently. Each provider's JAR carries a
 * copy of this package, and Caffeine would add a megabyte to each.
 */
final class LruMap<K, V> {
    private final Map<K, V> entries = new LinkedHashMap<>(16, 0.75f, true);
    private final int capacity;

    LruMap(int capacity) {
        this.capacity = capacity;
    }

    synchronized boolean isEmpty() {
        return entries.isEmpty();
    }

    synchronized Optional<V> get(K key) {
        return Optional.ofNullable(entries.get(key));
    }

    synchronized void put(K key, V value) {
        entries.put(key, value);
        if (entries.size() > capacity) {
            entries.remove(entries.keySet().iterator().next());
        }
    }
}
