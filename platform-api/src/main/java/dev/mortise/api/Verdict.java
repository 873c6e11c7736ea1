package dev.mortise.api;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a before-hook decides about a call.
 *
 * @param <I> the call
 * @param <O> what the call returns
 */
public final class Verdict<I, O> {
    private final @Nullable I call;
    private final @Nullable O answer;
    private final @Nullable String approvalPrompt;
    private final Set<String> approvers;

    private Verdict(@Nullable I call, @Nullable O answer, @Nullable String approvalPrompt, Set<String> approvers) {
        this.call = call;
        this.answer = answer;
        this.approvalPrompt = approvalPrompt;
        this.approvers = approvers;
    }

    /** Goes on with this call, which may be a rewritten one. */
    public static <I, O> Verdict<I, O> proceed(I call) {
        return new Verdict<>(requireNonNull(call, "call"), null, null, Set.of());
    }

    /** Skips the call, and uses this in place of what it would return. */
    public static <I, O> Verdict<I, O> answer(O answer) {
        return new Verdict<>(null, requireNonNull(answer, "answer"), null, Set.of());
    }

    /**
     * Goes on with this call once a person has approved it.
     *
     * @param approvers the only roles that may approve it; by default the run's own user does
     */
    public static Verdict<ToolCall, ToolResult> approval(ToolCall call, String prompt, String... approvers) {
        return new Verdict<>(
                requireNonNull(call, "call"), null, requireNonNull(prompt, "prompt"), Set.copyOf(List.of(approvers)));
    }

    /** The call to make, unless this is an answer. */
    public Optional<I> call() {
        return Optional.ofNullable(call);
    }

    /** What stands in for the call's outcome, if the call is skipped. */
    public Optional<O> answer() {
        return Optional.ofNullable(answer);
    }

    public Optional<String> approvalPrompt() {
        return Optional.ofNullable(approvalPrompt);
    }

    public Set<String> approvers() {
        return approvers;
    }
}
