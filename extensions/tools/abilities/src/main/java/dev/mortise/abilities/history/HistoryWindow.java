package dev.mortise.abilities.history;

import dev.mortise.abilities.common.AbilitySettings;
import dev.mortise.abilities.common.ConversationTranscript;
import dev.mortise.api.Message;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.RequestProcessor;
import dev.mortise.api.StepContext;
import jakarta.inject.Named;
import jakarta.inject.Singleton;
import java.util.List;

/** Sends the model only the latest turns. */
@Singleton
@Named("history-window")
final class HistoryWindow implements RequestProcessor {

    @Override
    public ModelRequest process(ModelRequest request, StepContext context) {
        int size = AbilitySettings.of(context).integer("history-window.messages", 1, 40);
        List<Message> messages = request.messages();
        int cut = HistoryTrimmer.firstIndexToKeep(
                messages, ConversationTranscript.currentTurn(messages, context), size, message -> 1);
        return request.toBuilder()
                .messages(HistoryTrimmer.shortenBeforeLast(size, messages.subList(cut, messages.size())))
                .build();
    }
}
