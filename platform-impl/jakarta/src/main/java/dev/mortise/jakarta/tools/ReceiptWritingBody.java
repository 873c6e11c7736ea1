package dev.mortise.jakarta.tools;

import dev.mortise.api.StepContext;
import dev.mortise.api.ToolResult;
import dev.mortise.core.catalog.Receipts;
import dev.mortise.core.catalog.ToolDefinition;
import dev.mortise.discovery.ToolMethod;
import dev.mortise.jakarta.data.Database;
import dev.mortise.jakarta.data.ServerResources;
import jakarta.json.JsonObject;

/** A transactional tool, with the database that holds its receipts. */
record ReceiptWritingBody(ToolMethod tool, ToolDefinition.Body plain, Database database, ServerResources server)
        implements Receipts.TransactionalBody {
    @Override
    public String dataSource() {
        return database.id().stored();
    }

    @Override
    public ToolResult call(JsonObject arguments, StepContext context, Receipts.Try attempt) throws Exception {
        server.databases().receipts().prepare(database);
        return new PendingReceipt(this, attempt, context).during(() -> plain.call(arguments, context));
    }

    @Override
    public ToolResult call(JsonObject arguments, StepContext context) throws Exception {
        return plain.call(arguments, context);
    }
}
