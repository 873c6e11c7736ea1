package dev.mortise.core.catalog;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import dev.mortise.api.Trigger;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import org.apache.commons.lang3.StringUtils;

/**
 * A cron expression in a zone. The library finds times on a clock that never changes, and this places them as Unix's cron does. A time of day that a
 * change of daylight saving time skips is due at that change, and one that it repeats is due once. An expression for every hour follows real time.
 */
final class CronSchedule implements Schedule {
    private static final CronParser PARSER = new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX));

    private final Trigger.Cron cron;
    private final ExecutionTime times;
    private final boolean namesHours;

    CronSchedule(Trigger.Cron cron) {
        this.cron = cron;
        String[] fields = StringUtils.split(cron.expression());
        if (fields.length != 5) {
            throw new IllegalArgumentException(
                    "a cron expression has five fields: minute, hour, day of the month, month and day of the week");
        }
        times = ExecutionTime.forCron(PARSER.parse(String.join(" ", fields)).validate());
        namesHours = !fields[1].equals("*");
        localAfter(LocalDateTime.of(2001, 1, 1, 0, 0));
    }

    @Override
    public String rule() {
        return "cron " + cron.expression() + " in " + cron.zone();
    }

    @Override
    public Instant after(Instant time, Instant beat) {
        ZoneRules rules = cron.zone().getRules();
        Instant stretch = time;
        LocalDateTime from = LocalDateTime.ofInstant(time, cron.zone());
        while (true) {
            ZoneOffset offset = rules.getOffset(stretch);
            ZoneOffsetTransition change = rules.nextTransition(stretch);
            LocalDateTime local = localAfter(from);
            if (change == null || local.toInstant(offset).isBefore(change.getInstant())) {
                if (!namesHours || rules.getValidOffsets(local).get(0).equals(offset)) {
                    return local.toInstant(offset);
                }
                from = local;
            } else if (namesHours && change.isGap() && local.isBefore(change.getDateTimeAfter())) {
                return change.getInstant();
            } else {
                stretch = change.getInstant();
                from = change.getDateTimeAfter().minusSeconds(1);
            }
        }
    }

    private LocalDateTime localAfter(LocalDateTime time) {
        return times.nextExecution(time.truncatedTo(ChronoUnit.MINUTES).atZone(ZoneOffset.UTC))
                .orElseThrow(() -> new IllegalArgumentException("no such time ever comes"))
                .toLocalDateTime();
    }
}
