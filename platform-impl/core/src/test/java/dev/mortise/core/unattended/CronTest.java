package dev.mortise.core.unattended;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.mortise.api.Trigger;
import dev.mortise.core.catalog.Schedule;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CronTest {
    private static Schedule in(String zone, String expression) {
        return Schedule.of(Trigger.cron("tick", expression, ZoneId.of(zone), "Go."))
                .orElseThrow();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        Europe/Oslo         | 30 2 * * *    | 2027-03-27T02:00Z | 2027-03-28T01:00Z 2027-03-29T00:30Z
        Europe/Oslo         | 0,30 2 * * *  | 2027-03-27T02:00Z | 2027-03-28T01:00Z 2027-03-29T00:00Z
        Europe/Oslo         | 30 2 * * *    | 2027-10-30T01:00Z | 2027-10-31T00:30Z 2027-11-01T01:30Z
        Europe/Oslo         | 30 * * * *    | 2027-10-31T00:00Z | 2027-10-31T00:30Z 2027-10-31T01:30Z 2027-10-31T02:30Z
        Europe/Oslo         | 30 * * * *    | 2027-03-28T00:00Z | 2027-03-28T00:30Z 2027-03-28T01:30Z
        America/Santiago    | 0 0 * * *     | 2027-09-04T05:00Z | 2027-09-05T04:00Z 2027-09-06T03:00Z
        Asia/Kolkata        | 0 9 * * MON   | 2027-01-01T00:00Z | 2027-01-04T03:30Z 2027-01-11T03:30Z
        UTC                 | 0 0 29 2 *    | 2027-01-01T00:00Z | 2028-02-29T00:00Z 2032-02-29T00:00Z
        """)
    void eachTimeIsDueOnceThroughChangesOfTheClock(String zone, String expression, String from, String times) {
        Instant time = OffsetDateTime.parse(from).toInstant();
        for (String expected : times.split(" ", -1)) {
            time = in(zone, expression).after(time, time);
            assertThat(time).isEqualTo(OffsetDateTime.parse(expected).toInstant());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"0 0 30 2 *", "0 0 2 * * *", "61 * * * *", "daily"})
    void anExpressionThatIsWrongOrNeverDueIsRefused(String expression) {
        assertThatThrownBy(() -> in("UTC", expression)).isInstanceOf(IllegalArgumentException.class);
    }
}
