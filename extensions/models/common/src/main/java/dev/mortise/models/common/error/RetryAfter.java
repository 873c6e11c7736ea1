package dev.mortise.models.common.error;

import java.net.http.HttpHeaders;
import java.time.Duration;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;

/** Reads how long a server asks us to wait. A value that makes no sense counts as none. */
final class RetryAfter {
    private RetryAfter() {}

    static Optional<Duration> in(HttpHeaders headers) {
        Optional<String> retryAfter = headers.firstValue("retry-after");
        return headers.firstValue("retry-after-ms")
                .flatMap(RetryAfter::seconds)
                .map(thousandfold -> thousandfold.dividedBy(1000))
                .or(() -> retryAfter.flatMap(RetryAfter::seconds))
                .or(() -> retryAfter.flatMap(RetryAfter::date).map(date -> until(date, headers)));
    }

    static Optional<Duration> seconds(String number) {
        return number.matches("\\d+(\\.\\d+)?")
                ? Optional.of(Duration.ofMillis(
                        (long) Math.ceil(Math.min(Double.parseDouble(number), Integer.MAX_VALUE) * 1000)))
                : Optional.empty();
    }

    /** Counts from the server's own clock where it gives one, since ours may differ. */
    private static Duration until(Instant date, HttpHeaders headers) {
        Instant now = headers.firstValue("date").flatMap(RetryAfter::date).orElseGet(Instant::now);
        return date.isAfter(now) ? Duration.between(now, date) : Duration.ZERO;
    }

    private static Optional<Instant> date(String text) {
        try {
            return Optional.of(ZonedDateTime.parse(text, DateTimeFormatter.RFC_1123_DATE_TIME)
                    .toInstant());
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
