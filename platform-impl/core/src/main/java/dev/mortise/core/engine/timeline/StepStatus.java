package dev.mortise.core.engine.timeline;

/** What has become of a step. */
enum StepStatus {
    /** Nothing works on it just now, and it waits for nobody. */
    PENDING,
    /** Its call waits for its turn under a limit. */
    QUEUED,
    RUNNING,
    WAITING,
    COMPLETED,
    FAILED,
    /** An answer that a hook, or the agent's output type, did not accept. */
    SENT_BACK,
    /** A call that somebody did not approve. */
    DENIED,
    /** A call that a hook or the check of its arguments turned down, so that its tool never started. */
    REFUSED,
    /** A call that may or may not have taken effect. */
    UNKNOWN,
    /** It had begun when the run ended. */
    STOPPED,
    /** It had not begun when the run ended. */
    NOT_RUN
}
