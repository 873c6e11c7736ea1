package dev.mortise.core.service;

import dev.mortise.core.json.Jsons;
import dev.mortise.core.store.StatisticsStore;
import jakarta.json.JsonObjectBuilder;
import jakarta.json.JsonValue;
import java.math.BigDecimal;
import java.util.SortedMap;
import java.util.TreeMap;

/** Adds up counts of runs, or of model calls. */
final class Figures {
    private final SortedMap<Integer, Band> bands = new TreeMap<>();
    private long count;
    private long failed;
    private long inputTokens;
    private long outputTokens;
    private BigDecimal cost = BigDecimal.ZERO;

    private record Band(long count, long millis) {
        Band plus(Band more) {
            return new Band(count + more.count, millis + more.millis);
        }
    }

    /** @param counted false if only its tokens and their cost belong here */
    void add(StatisticsStore.Count more, boolean counted) {
        inputTokens += more.inputTokens();
        outputTokens += more.outputTokens();
        cost = cost.add(more.cost());
        if (counted) {
            count += more.count();
            failed += more.failed();
            if (more.band() >= 0) {
                bands.merge(more.band(), new Band(more.count(), more.millis()), Band::plus);
            }
        }
    }

    JsonObjectBuilder toJson() {
        return Jsons.object()
                .add("count", count)
                .add("failed", failed)
                .add("medianMillis", percentile(0.5))
                .add("p95Millis", percentile(0.95))
                .add("inputTokens", inputTokens)
                .add("outputTokens", outputTokens)
                .add("cost", new BigDecimal(cost.stripTrailingZeros().toPlainString()));
    }

    /** The mean of the band in which it lies. */
    private JsonValue percentile(double share) {
        double left = bands.values().stream().mapToLong(Band::count).sum() * share;
        for (Band band : bands.values()) {
            left -= (double) band.count();
            if (left <= 0 && band.count() > 0) {
                return Jsons.PROVIDER.createValue(band.millis() / band.count());
            }
        }
        return JsonValue.NULL;
    }
}
