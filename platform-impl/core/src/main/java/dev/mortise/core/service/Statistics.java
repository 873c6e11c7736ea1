package dev.mortise.core.service;

import static java.util.Objects.requireNonNull;

import dev.mortise.api.User;
import dev.mortise.core.json.Jsons;
import dev.mortise.core.machine.Tenants;
import dev.mortise.core.service.data.StatisticsQuery;
import dev.mortise.core.store.StatisticsStore;
import jakarta.json.JsonObject;
import jakarta.json.JsonObjectBuilder;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.NavigableSet;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Gives admins the runs, failures, times, tokens and cost of the last hours or days. */
public record Statistics(User user, StatisticsStore store, InstantSource clock) {
    /** The figures of all periods together, and of each that has any. */
    private record Series(Figures total, SortedMap<Instant, Figures> periods) {
        Series() {
            this(new Figures(), new TreeMap<>());
        }

        void add(Instant period, StatisticsStore.Count count, boolean counted) {
            total.add(count, counted);
            periods.computeIfAbsent(period, first -> new Figures()).add(count, counted);
        }

        JsonObjectBuilder toJson() {
            return total.toJson()
                    .add(
                            "periods",
                            Jsons.array(periods.entrySet().stream()
                                    .map(period -> period.getValue()
                                            .toJson()
                                            .add("start", period.getKey().toString())
                                            .build())));
        }
    }

    /** As the HTTP API serves them. */
    public JsonObject of(StatisticsQuery query) {
        Access.requireAdmin(user);
        Instant now = clock.instant();
        NavigableSet<Instant> starts = startsOf(query, now);
        boolean byAgent = query.by() == StatisticsQuery.Grouping.AGENT;
        var all = new Series();
        Map<String, Series> groups = new TreeMap<>();
        store.read(starts.first(), now.plusMillis(1), count -> {
            String group = byAgent ? count.agent() : count.model();
            if (group != null
                    && (Tenants.reachesAll(user) || count.tenant().equals(Tenants.of(user)))
                    && (query.agent() == null || query.agent().equals(count.agent()))) {
                Instant period = requireNonNull(starts.floor(count.hour()));
                boolean counted = !byAgent || count.model() == null;
                all.add(period, count, counted);
                groups.computeIfAbsent(group, first -> new Series()).add(period, count, counted);
            }
        });
        return Jsons.object()
                .add("starts", Jsons.array(starts.stream().map(start -> Jsons.text(start.toString()))))
                .add("total", all.toJson())
                .add(
                        "groups",
                        Jsons.array(groups.entrySet().stream()
                                .map(group -> group.getValue()
                                        .toJson()
                                        .add("name", group.getKey())
                                        .build())))
                .build();
    }

    /** The counts are by hours of UTC, so where a zone's midnight lies inside one, the day begins with that hour. */
    private static NavigableSet<Instant> startsOf(StatisticsQuery query, Instant now) {
        LocalDate today = LocalDate.ofInstant(now, query.zone());
        return IntStream.range(0, query.periods())
                .mapToObj(back -> query.per() == StatisticsQuery.Period.HOUR
                        ? now.minus(Duration.ofHours(back))
                        : today.minusDays(back).atStartOfDay(query.zone()).toInstant())
                .map(start -> start.truncatedTo(ChronoUnit.HOURS))
                .collect(Collectors.toCollection(TreeSet::new));
    }
}
