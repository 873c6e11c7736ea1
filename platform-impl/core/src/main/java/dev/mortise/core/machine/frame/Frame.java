package dev.mortise.core.machine.frame;

import dev.mortise.api.Message;
import dev.mortise.api.Run;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.machine.fact.Ending;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.state.StateWrite;
import jakarta.json.JsonValue;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A node in the tree of a run's work. It hands facts down to its children and collects their pending steps. */
public sealed interface Frame permits InputFrame, AgentFrame, NetworkFrame {
    FramePosition position();

    StateScope scope();

    FrameConversation conversation();

    /** The frame that takes this one's place once a step in it has finished. */
    Frame apply(Fact.StepFinished fact);

    List<Step> pending();

    /** The frames directly inside it. */
    List<Frame> children();

    /** What it has added to the conversation, valid as history even if it stopped half way. */
    List<Message> addedMessages();

    /** What finished steps inside it have written that is not merged into its scope yet, in the order of merging. */
    List<StateWrite> unmerged();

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

    /** This frame and all inside it that have not completed. */
    default Stream<Frame> working() {
        return hasCompleted()
                ? Stream.empty()
                : Stream.concat(Stream.of(this), children().stream().flatMap(Frame::working));
    }

    /** All that it would owe its parent if it ended now. */
    default List<StateWrite> writes() {
        return ImmutableCopies.plus(scope().writes(), unmerged());
    }

    default Step.View view() {
        return new Step.View(
                position(),
                conversation().input(),
                conversation().messages(),
                conversation().turnStart(),
                scope().values());
    }
}
