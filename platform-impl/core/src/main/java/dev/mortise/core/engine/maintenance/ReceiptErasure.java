package dev.mortise.core.engine.maintenance;

import dev.mortise.core.catalog.Receipts;
import dev.mortise.core.store.DueWork;
import dev.mortise.core.store.ErasedReceipts;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.logging.Logger;

/** Erases the receipts of erased runs from their tools' databases, and keeps at it while one is away. */
public record ReceiptErasure(DueWork work, Receipts receipts, InstantSource clock) {
    private static final Logger LOG = Logger.getLogger(ReceiptErasure.class.getName());
    private static final Duration PERIOD = Duration.ofSeconds(2);
    private static final Duration AFTER_A_FAILURE = Duration.ofMinutes(5);
    private static final int AT_ONCE = 100;

    /** Says how long to pause before the next. */
    Duration eraseSome() {
        Instant now = clock.instant();
        List<String> due = work.claim(ErasedReceipts.KIND, now, now.plus(AFTER_A_FAILURE), AT_ONCE);
        Set<String> away = new HashSet<>();
        for (String id : due) {
            var erased = ErasedReceipts.of(id);
            try {
                if (!away.contains(erased.dataSource())) {
                    receipts.erase(erased.dataSource(), erased.runId());
                    work.done(ErasedReceipts.KIND, id, 0);
                }
            } catch (Exception e) {
                away.add(erased.dataSource());
                LOG.warning(() -> "The data source '" + erased.dataSource()
                        + "' still has receipts of erased runs. Erasing them is" + " tried again in "
                        + AFTER_A_FAILURE.toMinutes() + " minutes: " + e);
            }
        }
        return due.size() == AT_ONCE ? Duration.ZERO : PERIOD;
    }
}
