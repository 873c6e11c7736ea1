package dev.mortise.core.store;

/** What must hold for a commit to be made. No other server can make it false before the commit is on disk. */
public sealed interface CommitCondition {
    /** The session has no run that has yet to end. */
    record SessionIsIdle(SessionId session) implements CommitCondition {}

    /** The session has no run that arrived after this one. */
    record RunIsLatest(SessionId session, String runId) implements CommitCondition {}

    /** The run is this owner's, and has yet to end. */
    record ParentHasNotEnded(String runId, String owner) implements CommitCondition {}

    /** The file has not been erased. */
    record FileIsStored(String id) implements CommitCondition {}

    /** No other commit has moved the schedule on. This one moves it to this state. */
    record ScheduleMovesTo(TriggerStore.State state) implements CommitCondition {}

    /** No other commit has used this signal. This one uses it up. */
    record SignalIsUnused(long ordinal) implements CommitCondition {}
}
