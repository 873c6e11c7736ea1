package dev.mortise.core.engine;

import dev.mortise.api.Message;
import dev.mortise.api.Part;
import dev.mortise.core.machine.Sizes;
import dev.mortise.core.store.SessionStore;
import jakarta.json.JsonValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What a session's runs have left, as far as a step is given it. Past a limit, the oldest media go, and then the oldest turns.
 *
 * @param unclaimed what callers set in state and no step used
 * @param messageBytes how large the messages are
 */
record BoundedHistory(List<Message> messages, Map<String, JsonValue> unclaimed, long messageBytes) {
    static final BoundedHistory EMPTY = new BoundedHistory(List.of(), Map.of(), 0);

    private static final String REMARK =
            "[A file was here. It was left out, because the conversation had grown too large.]";

    long bytes() {
        return messageBytes + Sizes.ofEntries(unclaimed);
    }

    BoundedHistory plus(SessionStore.HistoryRange later, long limit) {
        List<Message> all = new ArrayList<>(messages);
        all.addAll(later.messages());
        long bytes =
                messageBytes + later.messages().stream().mapToLong(Sizes::of).sum();
        for (int i = 0; i < all.size() && bytes > limit; i++) {
            Message plain = withoutMedia(all.get(i));
            bytes += Sizes.of(plain) - Sizes.of(all.set(i, plain));
        }
        int first = 0;
        while (first < all.size()
                && (bytes > limit || (first > 0 && all.get(first).role() != Message.Role.USER))) {
            bytes -= Sizes.of(all.get(first++));
        }
        return new BoundedHistory(
                List.copyOf(all.subList(first, all.size())), latestValues(later.unclaimed(), limit), bytes);
    }

    private Map<String, JsonValue> latestValues(Map<String, JsonValue> later, long limit) {
        Map<String, JsonValue> all = new LinkedHashMap<>(unclaimed);
        all.keySet().removeAll(later.keySet());
        all.putAll(later);
        long bytes = Sizes.ofEntries(all);
        for (var oldest = all.entrySet().iterator(); bytes > limit && oldest.hasNext(); oldest.remove()) {
            Map.Entry<String, JsonValue> entry = oldest.next();
            bytes -= entry.getKey().length() + Sizes.of(entry.getValue());
        }
        return Collections.unmodifiableMap(all);
    }

    private static Message withoutMedia(Message message) {
        return message.withParts(
                message.parts().stream().map(BoundedHistory::withoutMedia).toList());
    }

    private static Part withoutMedia(Part part) {
        if (part instanceof Part.Result got
                && got.result().media().stream().anyMatch(media -> media.file().isEmpty())) {
            return Part.result(
                    got.callId(),
                    got.tool(),
                    got.result().withMedia(List.of()).withValue(got.result().text() + "\n" + REMARK));
        }
        return part instanceof Part.Media media
                        && media.file().isEmpty()
                        && media.url().startsWith("data:")
                ? Part.text(REMARK)
                : part;
    }
}
