package dev.mortise.core.engine.timeline;

import static java.util.Objects.requireNonNullElse;

import dev.mortise.api.ModelResponse;
import dev.mortise.api.Part;
import dev.mortise.api.ToolCall;
import dev.mortise.api.ToolResult;
import dev.mortise.core.engine.events.RunJson;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.json.MessageJson;
import dev.mortise.core.json.MessageText;
import dev.mortise.core.machine.fact.Fact;
import dev.mortise.core.machine.fact.JournalEntry;
import dev.mortise.core.machine.fact.Outcome;
import dev.mortise.core.machine.frame.StepIds;
import jakarta.json.JsonObject;
import jakarta.json.JsonValue;
import java.util.List;

/** Puts what a step came to into the timeline. */
record StepOutcomes(StepTree tree, JournalEntry entry) {
    void record(Fact.StepFinished finished) {
        Outcome outcome = finished.outcome();
        List<JsonObject> changes = finished.writes().stream()
                .filter(write -> !write.isInternal())
                .map(RunJson::of)
                .toList();
        if (outcome instanceof Outcome.NetworkBegan) {
            tree.about(StepIds.parentOf(finished.step()), entry).kind = StepKind.NETWORK;
        }
        if (StepKind.of(StepIds.callOf(finished.step())) == StepKind.START
                && changes.isEmpty()
                && tree.find(finished.step()).isEmpty()) {
            return; // it had no hooks to run
        }
        TimelineStep step = tree.about(finished.step(), entry);
        step.changes.addAll(changes);
        step.endWork(entry.time());
        if (outcome instanceof Outcome.Replied replied) {
            replied(step, replied);
        } else if (outcome instanceof Outcome.Returned returned) {
            step.returned = returned.outcomeUnknown() ? StepStatus.UNKNOWN : statusOf(step, returned.result());
        } else if (outcome instanceof Outcome.ResultReviewed reviewed) {
            MessageJson.fieldsOf(reviewed.result().withMedia(List.of())).build().forEach(step.details::put);
            step.details.remove("error");
            // A hook may withhold the result of a call that has worked, or put its own in place of an error.
            step.outcome = requireNonNullElse(step.returned, StepStatus.COMPLETED);
        } else if (!(outcome instanceof Outcome.Delegated)) {
            describe(step, outcome);
            step.outcome = outcome instanceof Outcome.SentBack ? StepStatus.SENT_BACK : StepStatus.COMPLETED;
        }
    }

    private void describe(TimelineStep step, Outcome outcome) {
        if (outcome instanceof Outcome.InputAccepted accepted) {
            List<Part> shown = accepted.input().parts().stream()
                    .filter(part ->
                            !(part instanceof Part.Media media && media.file().isPresent()))
                    .toList();
            step.details.put("text", Jsons.text(MessageText.of(accepted.input().withParts(shown))));
            List<JsonObject> files = accepted.input().parts(Part.Media.class).stream()
                    .flatMap(media -> media.file().stream())
                    .map(MessageJson::of)
                    .toList();
            if (!files.isEmpty()) {
                step.details.put("files", Jsons.array(files.stream()));
            }
        } else if (outcome instanceof Outcome.ReplyReviewed reviewed) {
            if (!reviewed.draft()) {
                step.details.put("text", Jsons.text(reviewed.response().text()));
            }
            addCalls(step, reviewed.response().toolCalls());
        } else if (outcome instanceof Outcome.SentBack sentBack) {
            step.details.put("feedback", Jsons.text(sentBack.feedback()));
        } else if (outcome instanceof Outcome.TurnEnded ended) {
            step.details.put("text", Jsons.text(ended.answer().text()));
        } else if (outcome instanceof Outcome.Routed routed) {
            step.details.put(
                    "route",
                    Jsons.object()
                            .add("kind", routed.kind())
                            .add("agents", Jsons.array(routed.agents().stream().map(Jsons::text)))
                            .build());
        } else if (outcome instanceof Outcome.Continued continued) {
            step.details.put("continuedAs", Jsons.text(continued.runId()));
        }
    }

    private static void replied(TimelineStep step, Outcome.Replied replied) {
        ModelResponse response = replied.response();
        step.returned = StepStatus.COMPLETED;
        if (response.isStandIn()) {
            step.details.put("standIn", JsonValue.TRUE);
        } else {
            step.usage = step.usage.plus(response.usage().withCalls(1, 0));
            step.details.put(
                    "name",
                    Jsons.text(
                            replied.call() == null
                                    ? response.model()
                                    : replied.call().model()));
        }
    }

    private void addCalls(TimelineStep round, List<ToolCall> calls) {
        for (int i = 0; i < calls.size(); i++) {
            ToolCall call = calls.get(i);
            TimelineStep step = tree.about(StepIds.call(round.id, i), entry);
            step.details.put("name", Jsons.text(call.name()));
            step.details.put(
                    "arguments",
                    call.malformedArguments().<JsonValue>map(Jsons::text).orElse(call.arguments()));
        }
    }

    private static StepStatus statusOf(TimelineStep call, ToolResult result) {
        if (call.waits.stream().anyMatch(TimelineWait::isDenial) && (result.isError() || !call.toolStarted)) {
            return StepStatus.DENIED;
        } else if (result.isError()) {
            return call.toolStarted ? StepStatus.FAILED : StepStatus.REFUSED;
        } else if (!call.toolStarted) {
            call.details.put("standIn", JsonValue.TRUE);
        }
        return StepStatus.COMPLETED;
    }
}
