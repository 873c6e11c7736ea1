package dev.mortise.models.common.repair;

import dev.mortise.api.Failure;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.StepContext;
import dev.mortise.models.common.http.ModelServer;
import dev.mortise.models.common.http.RequestAttempt;
import dev.mortise.models.common.message.HistoryNormalizer;
import dev.mortise.models.common.repair.rules.Repair;
import dev.mortise.models.common.schema.StructuredAnswer;
import java.util.List;
import java.util.function.Function;

/** Makes one model's calls. It repairs a request that is refused, asks again, and remembers what worked. */
public final class RepairingCaller {

    private final LearnedRepairs learnedRepairs;

    /** @param alwaysApplied what the provider's protocol always needs */
    public RepairingCaller(ModelServer server, Repair... alwaysApplied) {
        learnedRepairs = new LearnedRepairs(server.info().name(), List.of(alwaysApplied));
    }

    /**
     * @param sender makes one request
     * @return the reply, with the usage of every request that it took
     */
    public ModelResponse call(
            ModelRequest request, StepContext context, Function<RequestAttempt, ModelResponse> sender) {
        var answer = new StructuredAnswer(request);
        ModelRequest plain = answer.request().toBuilder()
                .messages(HistoryNormalizer.plain(request.messages()))
                .build();
        var call = new RepairLoop(plain, context, learnedRepairs);
        try {
            ModelResponse response = answer.read(call.run(sender));
            return response.toBuilder().usage(call.usage()).build();
        } catch (Failure failure) {
            throw failure.withUsage(call.usage());
        }
    }
}
