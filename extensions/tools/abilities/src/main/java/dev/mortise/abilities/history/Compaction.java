package dev.mortise.abilities.history;

import dev.mortise.abilities.common.AbilitySettings;
import dev.mortise.abilities.common.ConversationTranscript;
import dev.mortise.api.Failure;
import dev.mortise.api.Hook;
import dev.mortise.api.Key;
import dev.mortise.api.Message;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.RequestProcessor;
import dev.mortise.api.StepContext;
import jakarta.inject.Named;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Replaces old turns by a summary before the model's context is full, or when the model says that it is. */
@Singleton
@Named("history")
final class Compaction implements RequestProcessor, Hook {
    private static final int TRIES = 4;

    /** A quarter of the context is left for the reply, for later processors, and for the estimate's error. */
    @Override
    public ModelRequest process(ModelRequest request, StepContext context) {
        long configured = AbilitySettings.of(context).integer("history.context-tokens", 100, 32_000);
        long room =
                Math.min(configured, context.state().get(refusedSize(context)).orElse(configured)) * 3 / 4;
        List<Message> messages = Summary.current(context)
                .map(summary -> summary.applyTo(request.messages()))
                .orElse(request.messages());
        return fit(request.toBuilder().messages(messages).build(), room, context);
    }

    @Override
    public Optional<ModelResponse> onModelError(ModelRequest request, Failure failure, StepContext context) {
        ModelRequest refused = request;
        for (int tries = 0; tries < TRIES && failure.code().equals(Failure.CONTEXT_TOO_LONG); tries++) {
            long size = TokenEstimator.of(refused);
            context.state().set(refusedSize(context), size);
            ModelRequest smaller = fit(refused, size / 2, context);
            if (smaller.messages().equals(refused.messages())) {
                break;
            }
            try {
                return Optional.of(context.generate("", smaller));
            } catch (Failure again) {
                if (!again.code().equals(Failure.CONTEXT_TOO_LONG)) {
                    throw again;
                }
                refused = smaller;
            }
        }
        return Optional.empty();
    }

    private ModelRequest fit(ModelRequest request, long room, StepContext context) {
        if (TokenEstimator.of(request) <= room) {
            return request;
        }
        ModelRequest summed = request.toBuilder()
                .messages(summarised(request.messages(), room, context))
                .build();
        return summed.toBuilder()
                .messages(HistoryTrimmer.shortenBy(TokenEstimator.of(summed) - room, summed.messages()))
                .build();
    }

    /** Only a third of the room stays as it is, so that many turns pass before the next summary. */
    private List<Message> summarised(List<Message> messages, long room, StepContext context) {
        int cut = HistoryTrimmer.firstIndexToKeep(
                messages, ConversationTranscript.currentTurn(messages, context), room / 3, TokenEstimator::of);
        // Messages that processors made have no id by which a later round could find them.
        while (cut > 0 && messages.get(cut - 1).id().isEmpty()) {
            cut--;
        }
        List<Message> old = messages.subList(0, cut);
        if (old.stream().allMatch(Summary::isOne)) {
            return messages;
        }
        String model = AbilitySettings.of(context).text("history.model").orElse("");
        var summary = Summary.of(
                new Summariser(model, context).summarise(old, room),
                old.get(cut - 1).id(),
                context);
        context.state().set(Summary.key(context), summary);
        context.note("history", Map.of("summarised", cut));
        return summary.applyTo(messages);
    }

    /** Kept for the run, so that its later rounds are not refused too. */
    private static Key<Long> refusedSize(StepContext context) {
        return Key.counter("history.refused." + context.agent()).internal();
    }
}
