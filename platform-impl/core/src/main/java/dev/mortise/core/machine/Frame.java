package dev.mortise.core.machine;

import dev.mortise.api.Message;
import dev.mortise.api.Run;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A node in the tree of a run's work. It hands facts down to its children and collects their pending steps. */
sealed interface Frame permits InputFrame, AgentFrame, NetworkFrame {
    Seat seat();

    Scope scope();

    Conversation conversation();

    /** The frame that takes this one's place once a step in it has finished. */
    Frame apply(Fact.StepFinished fact);

    List<Step> pending();

    /** The frames directly inside it. */
    List<Frame> children();

    /** What it has added to the conversation, valid as history even if it stopped half way. */
    List<Message> said();

    /** How it ended by itself. */
    Optional<Ending> ownEnding();

    /** A frame that ends without completing ends all that it is in. */
    default Optional<Ending> ending() {
        for (Frame child : children()) {
            Optional<Ending> ending = child.ending();
            if (ending.isPresent() && ending.get().status() != Run.Status.COMPLETED) {
                return ending;
            }
        }
        return ownEnding();
    }

    default boolean hasCompleted() {
        return ownEnding()
                .filter(ending -> ending.status() == Run.Status.COMPLETED)
                .isPresent();
    }

    /** The output of a frame that has completed; blank text if it gave none. */
    default JsonValue output() {
        return ownEnding().flatMap(Ending::output).orElseGet(() -> Jsons.text(""));
    }

    /** The ids of this frame and of all inside it that have not completed. */
    default Stream<String> working() {
        return hasCompleted()
                ? Stream.empty()
                : Stream.concat(Stream.of(seat().id()), children().stream().flatMap(Frame::working));
    }

    default Step.Scene scene() {
        return new Step.Scene(seat(), conversation().input(), conversation().messages(), scope().values());
    }
}
