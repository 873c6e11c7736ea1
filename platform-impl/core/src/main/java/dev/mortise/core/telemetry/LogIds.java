package dev.mortise.core.telemetry;

import dev.mortise.core.machine.fact.RunHeader;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.ContextKey;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Ends each line that is logged during a step, by any code, with the ids of its run and its trace. */
public final class LogIds extends Handler implements AutoCloseable {
    static final ContextKey<RunHeader> RUN = ContextKey.named("mortise-run");

    private final Logger root = Logger.getLogger("");

    /** Liberty's handler ignores filters and formatters, so this one goes before it. */
    public LogIds() {
        Handler[] earlier = root.getHandlers();
        root.addHandler(this);
        for (Handler handler : earlier) {
            root.addHandler(handler);
            root.removeHandler(handler);
        }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {
        root.removeHandler(this);
    }

    /** A message with a resource bundle is a key, which must stay as it is. */
    @Override
    public void publish(LogRecord entry) {
        RunHeader run = Context.current().get(RUN);
        if (run == null || entry.getResourceBundleName() != null) {
            return;
        }
        RunHeader.Trace trace = run.trace();
        String ids = " [run_id=" + run.id() + (trace == null ? "" : " trace_id=" + trace.id()) + "]";
        String message = String.valueOf(entry.getMessage());
        if (!message.endsWith(ids)) {
            entry.setMessage(message + ids);
        }
    }
}
