package dev.mortise.testing;

import dev.mortise.api.StepContext;
import dev.mortise.api.ToolResult;
import dev.mortise.core.catalog.Receipts;
import dev.mortise.core.catalog.ToolDefinition;
import jakarta.json.JsonObject;

/** Does something after each call of a tool that has returned, and keeps a transactional tool what it is. */
record ObservedBody(Receipts.TransactionalBody body, Runnable afterwards) implements Receipts.TransactionalBody {
    static ToolDefinition.Body of(ToolDefinition.Body body, Runnable afterwards) {
        return body instanceof Receipts.TransactionalBody transactional
                ? new ObservedBody(transactional, afterwards)
                : (arguments, context) -> after(body.call(arguments, context), afterwards);
    }

    @Override
    public String dataSource() {
        return body.dataSource();
    }

    @Override
    public ToolResult call(JsonObject arguments, StepContext context, Receipts.Try attempt) throws Exception {
        return after(body.call(arguments, context, attempt), afterwards);
    }

    @Override
    public ToolResult call(JsonObject arguments, StepContext context) throws Exception {
        return after(body.call(arguments, context), afterwards);
    }

    private static ToolResult after(ToolResult result, Runnable afterwards) {
        afterwards.run();
        return result;
    }
}
