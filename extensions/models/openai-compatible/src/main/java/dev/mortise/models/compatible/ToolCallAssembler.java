package dev.mortise.models.compatible;

import static dev.mortise.models.common.json.LenientJson.object;
import static dev.mortise.models.common.json.LenientJson.objects;
import static dev.mortise.models.common.json.LenientJson.text;

import dev.mortise.api.ToolSpec;
import dev.mortise.models.common.http.ReplySizeLimit;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Sorts the fragments of tool calls into calls.
 *
 * <p>A fragment should say by its index which call it belongs to. Servers also leave the index out, give all calls the
 * same one, leave ids out, share them, and repeat the name in each fragment. So the index and the id only propose a
 * call, and {@link PartialToolCall#isContinuedBy} decides.
 */
final class ToolCallAssembler {
    /** What a call costs beside its text, so that a stream of empty calls meets the limit too. */
    private static final String OVERHEAD = "{\"type\":\"function\",\"function\":{\"name\":\"\",\"arguments\":\"\"}}";

    private final List<ToolSpec> tools;
    private final ReplySizeLimit limit;
    private final List<PartialToolCall> calls = new ArrayList<>();
    private final Map<Address, PartialToolCall> latest = new HashMap<>();

    /** One entry of {@code tool_calls}. What it lacks is empty. */
    record Fragment(String index, String id, String name, String arguments, JsonObject extra) {}

    private record Address(String index, String id) {}

    ToolCallAssembler(List<ToolSpec> tools, ReplySizeLimit limit) {
        this.tools = tools;
        this.limit = limit;
    }

    /** @param whole whether each entry is all of a call */
    void add(JsonObject message, boolean whole) {
        List<JsonObject> entries = objects(message, "tool_calls");
        for (JsonObject entry : entries) {
            add(entry, entry.containsKey("function") ? object(entry, "function") : entry, whole);
        }
        if (entries.isEmpty() && !object(message, "function_call").isEmpty()) {
            add(JsonValue.EMPTY_JSON_OBJECT, object(message, "function_call"), whole);
        }
    }

    boolean isEmpty() {
        return calls.isEmpty();
    }

    List<PartialToolCall> all() {
        return calls.stream().filter(call -> !call.isBlank()).toList();
    }

    private void add(JsonObject entry, JsonObject function, boolean whole) {
        var fragment = new Fragment(
                text(entry, "index"),
                text(entry, "id"),
                text(function, "name"),
                limit.admit(text(function, "arguments")),
                object(entry, "extra_content"));
        if (!fragment.extra().isEmpty()) {
            limit.admit(fragment.extra().toString());
        }
        PartialToolCall call = whole ? null : proposedBy(fragment);
        if (call == null || !call.isContinuedBy(fragment, tools)) {
            limit.admit(OVERHEAD + fragment.index() + fragment.id() + fragment.name());
            call = call == null ? new PartialToolCall() : call.successor(fragment);
            calls.add(call);
        }
        call.add(fragment);
        for (String index : List.of(fragment.index(), "")) {
            latest.put(new Address(index, call.id()), call);
            latest.put(new Address(index, ""), call);
        }
    }

    private @Nullable PartialToolCall proposedBy(Fragment fragment) {
        PartialToolCall call = latest.getOrDefault(
                new Address(fragment.index(), fragment.id()), latest.get(new Address(fragment.index(), "")));
        if (call == null && fragment.name().isEmpty() && fragment.id().isEmpty()) {
            // An index that counts fragments rather than calls.
            PartialToolCall last = latest.get(new Address("", ""));
            return last != null && !last.hasAllArguments() ? last : null;
        }
        return call;
    }
}
