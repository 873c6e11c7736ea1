package dev.mortise.core.engine.timeline;

import dev.mortise.core.machine.frame.StepIds;

/** What a step of the timeline is. An agent's turn and a network hold other steps, and so does a call that is delegated. */
enum StepKind {
    AGENT,
    NETWORK,
    INPUT,
    /** The hooks before a turn. */
    START,
    MODEL,
    TOOL,
    ANSWER,
    ROUTE,
    /** Starts the run that continues this one. */
    SEQUEL;

    static StepKind of(String step) {
        return switch (StepIds.nameOf(step)) {
            case StepIds.INPUT -> INPUT;
            case "begin" -> START;
            case "round" -> MODEL;
            case "call" -> TOOL;
            case "end" -> ANSWER;
            case "route" -> ROUTE;
            case "sequel" -> SEQUEL;
            default -> throw new IllegalArgumentException("Step " + step + " is of no known kind");
        };
    }
}
