package dev.mortise.core.step.model;

import dev.mortise.core.json.Jsons;
import dev.mortise.core.machine.frame.StepIds;
import dev.mortise.core.step.execution.StepExecution;
import jakarta.json.JsonObjectBuilder;
import java.util.concurrent.atomic.AtomicInteger;

/** Passes a reply's text to those who follow the run, unless it has yet to be reviewed. */
public final class TextBroadcaster implements TextSink {
    private final StepExecution execution;
    private final boolean withheld;
    private final AtomicInteger emitted = new AtomicInteger();

    TextBroadcaster(StepExecution execution, boolean withheld) {
        this.execution = execution;
        this.withheld = withheld;
    }

    public static JsonObjectBuilder about(StepExecution execution) {
        return Jsons.object()
                .add("step", StepIds.callOf(execution.id()))
                .add("agent", execution.agent().name());
    }

    @Override
    public boolean isWanted() {
        return execution.attempt().runAccess().isFollowed();
    }

    @Override
    public void emit(String text) {
        if (text.isEmpty()) {
            return;
        }
        int offset = emitted.getAndAdd(text.length());
        if (offset == 0) {
            execution.services().observer().firstChunk();
        }
        if (!withheld) {
            execution
                    .attempt()
                    .runAccess()
                    .broadcast(
                            "text.delta",
                            about(execution)
                                    .add("text", text)
                                    .add("offset", offset)
                                    .build());
        }
    }

    @Override
    public void reset() {
        if (emitted.getAndSet(0) > 0 && !withheld) {
            execution
                    .attempt()
                    .runAccess()
                    .broadcast("text.reset", about(execution).build());
        }
    }
}
