package dev.mortise.core.step.execution;

import dev.mortise.api.Question;
import dev.mortise.api.ToolCall;
import dev.mortise.api.Wait;
import dev.mortise.core.catalog.types.Mapping;
import dev.mortise.core.json.Digests;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.machine.Identifiers;
import dev.mortise.core.machine.fact.WaitRequest;
import dev.mortise.core.step.extension.HookDecision;
import jakarta.json.JsonArrayBuilder;
import jakarta.json.JsonValue;
import java.lang.invoke.MethodType;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** The pauses that a tool call or a router can ask for. */
public final class WaitRequests {
    public static final String SLEEP = "sleep";

    /** The sleep that a call ends with. The step that it holds up may go on to one of its own. */
    public static final String CALLS_SLEEP = "call's sleep";

    /** Far beyond any real wait, and well within what the store's timestamps hold. */
    private static final Duration LONGEST = Duration.ofDays(365_000);

    private WaitRequests() {}

    public static String topicOf(Question<?> question) {
        return question.isApproval()
                ? approvalOf(Jsons.array().add(question.name()), question.roles())
                : "question " + question.name();
    }

    /** An approval is for these arguments and these approvers alone. */
    public static String topicOf(ToolCall call, Set<String> approvers) {
        return approvalOf(Jsons.array().add(call.name()).add(call.arguments()), approvers);
    }

    /** Whether it is the platform's own demand for a call's approval, rather than one that code asked for and must heed. */
    static boolean approvesCall(WaitRequest pause) {
        return pause.call()
                .filter(call -> topicOf(call, pause.audience().roles()).equals(pause.topic()))
                .isPresent();
    }

    private static String approvalOf(JsonArrayBuilder subject, Set<String> approvers) {
        return Wait.APPROVAL + " "
                + Digests.of(subject.add(new TreeSet<>(approvers).toString()).build());
    }

    public static WaitRequest approval(StepExecution execution, ToolCall call, HookDecision.Approval approval) {
        return new WaitRequest(
                Wait.APPROVAL,
                topicOf(call, approval.approvers()),
                execution.view().frame(),
                approval.prompt(),
                Optional.of(call),
                WaitRequest.Respondents.of(approval.approvers()),
                Optional.empty(),
                JsonValue.NULL);
    }

    public static WaitRequest question(
            StepExecution execution, Optional<ToolCall> call, Question<?> question, String prompt) {
        // The type may be of any module, and a mapper that has seen it would keep that module loaded.
        var mapping = new Mapping();
        var audience = new WaitRequest.Respondents(
                question.roles(),
                question.isApproval() ? Optional.empty() : Optional.of(mapping.schemaOf(question.type())),
                Optional.of(MethodType.methodType(question.type())
                        .wrap()
                        .returnType()
                        .getName()),
                question.signalKey().map(key -> Identifiers.check("A signal's key", key)));
        return new WaitRequest(
                question.isApproval() ? Wait.APPROVAL : Wait.QUESTION,
                topicOf(question),
                execution.view().frame(),
                prompt
                        + execution
                                .answers()
                                .whyUnreadable(question)
                                .map(why -> "\n\nThe last answer could not be read. " + why)
                                .orElse(""),
                call,
                audience,
                question.timeLimit().map(limit -> after(execution, limit)),
                question.fallback().map(mapping::toJson).orElse(JsonValue.NULL));
    }

    public static WaitRequest sleep(StepExecution execution, String topic, Duration duration) {
        return WaitRequest.sleep(
                topic,
                execution.view().frame(),
                "Sleeping for " + Durations.inWords(Collections.min(List.of(duration, LONGEST))) + ".",
                after(execution, duration));
    }

    private static Instant after(StepExecution execution, Duration duration) {
        return execution.services().clock().instant().plus(Collections.min(List.of(duration, LONGEST)));
    }
}
