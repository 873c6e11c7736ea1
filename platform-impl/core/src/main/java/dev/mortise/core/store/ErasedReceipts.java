package dev.mortise.core.store;

import java.time.Instant;

/** An item of {@link DueWork} that the {@link Eraser} leaves: a run has gone, and a tool's database still has its receipts. */
public record ErasedReceipts(String runId, String dataSource) {
    public static final String KIND = "erase-receipts";

    public static ErasedReceipts of(String itemId) {
        String[] parts = itemId.split(" ", 2);
        return new ErasedReceipts(parts[0], parts[1]);
    }

    public DueWork.Item item() {
        return new DueWork.Item(KIND, runId + " " + dataSource, 0, Instant.EPOCH);
    }
}
