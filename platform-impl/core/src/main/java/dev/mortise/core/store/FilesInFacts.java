package dev.mortise.core.store;

import dev.mortise.api.Part;
import dev.mortise.api.StoredFile;
import dev.mortise.core.json.MediaInMessages;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.Outcome;
import java.util.List;
import java.util.stream.Stream;

/** The stored files that a fact refers to. */
public final class FilesInFacts {
    private FilesInFacts() {}

    public static Stream<StoredFile> of(Fact fact) {
        return fact instanceof Fact.FileAttached attached
                ? Stream.of(attached.file())
                : mediaOf(fact).flatMap(media -> media.file().stream());
    }

    private static Stream<Part.Media> mediaOf(Fact fact) {
        if (fact instanceof Fact.RunStarted started) {
            return MediaInMessages.of(started.input());
        } else if (fact instanceof Fact.Briefed briefed) {
            return briefed.briefing().history().orElse(List.of()).stream().flatMap(MediaInMessages::of);
        }
        Outcome outcome = fact instanceof Fact.StepFinished finished ? finished.outcome() : null;
        if (outcome instanceof Outcome.InputAccepted accepted) {
            return MediaInMessages.of(accepted.input());
        } else if (outcome instanceof Outcome.ResultReviewed reviewed) {
            return reviewed.result().media().stream();
        }
        return outcome instanceof Outcome.Returned returned ? returned.result().media().stream() : Stream.empty();
    }
}
