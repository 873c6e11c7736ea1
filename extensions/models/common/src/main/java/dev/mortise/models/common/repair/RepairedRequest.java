package dev.mortise.models.common.repair;

import dev.mortise.api.ModelRequest;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.StepContext;
import dev.mortise.api.ToolSpec;
import dev.mortise.models.common.http.RequestAttempt;
import dev.mortise.models.common.repair.rules.Repair;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A request after some repairs. */
final class RepairedRequest {
    private final List<Repair> repairs;
    /** The request as each repair found it. */
    private final List<ModelRequest> before = new ArrayList<>();

    private final ModelRequest result;

    RepairedRequest(ModelRequest original, List<Repair> given) {
        repairs = given.stream().sorted(Comparator.comparing(Repair::stage)).toList();
        ModelRequest request = original;
        for (Repair repair : repairs) {
            before.add(request);
            request = repair.rewrite(request);
        }
        result = request;
    }

    RequestAttempt attempt(StepContext context) {
        return new RequestAttempt(
                result,
                context,
                streams(context),
                repairs.stream().flatMap(repair -> repair.edit().stream()).toList());
    }

    ModelResponse restore(ModelResponse response) {
        ModelResponse restored = response;
        for (int i = repairs.size() - 1; i >= 0; i--) {
            restored = repairs.get(i).restore(restored, before.get(i));
        }
        return restored;
    }

    boolean differsFrom(RequestAttempt made, StepContext context) {
        return streams(context) != made.streaming() || !contentOf(result).equals(contentOf(made.request()));
    }

    private boolean streams(StepContext context) {
        boolean streams = context.streaming();
        for (int i = 0; i < repairs.size(); i++) {
            streams &= repairs.get(i).streams(before.get(i));
        }
        return streams;
    }

    private static List<Object> contentOf(ModelRequest request) {
        return List.of(
                request.instructions(),
                request.messages(),
                request.tools().stream().map(ToolSpec::schema).toList(),
                request.toolChoice(),
                request.outputSchema(),
                request.options().stopSequences());
    }
}
