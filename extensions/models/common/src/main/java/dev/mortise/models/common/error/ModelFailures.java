package dev.mortise.models.common.error;

import static java.util.Objects.requireNonNullElse;

import dev.mortise.api.Failure;
import dev.mortise.api.Settings;
import dev.mortise.api.Usage;
import dev.mortise.models.common.config.ModelEndpoint;
import java.net.ConnectException;
import java.net.SocketException;
import java.net.http.HttpHeaders;
import java.nio.channels.UnresolvedAddressException;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Words each way in which a call fails, and says whether another try may succeed. It quotes servers without secrets. */
public final class ModelFailures {
    private static final int QUOTED_CHARACTERS = 600;
    private static final int SEARCHED_CHARACTERS = 64 * 1024;

    private final ModelEndpoint endpoint;
    private final Settings settings;
    private final String subject;
    private final boolean signed;

    public ModelFailures(ModelEndpoint endpoint, Settings settings, boolean signed) {
        this.signed = signed;
        this.endpoint = endpoint;
        this.settings = settings;
        subject = "The model " + settings.require("name") + " at "
                + endpoint.address().getRawAuthority();
    }

    public RejectedAttempt ofStatus(int status, HttpHeaders headers, String body) {
        return reject(status, headers, ProviderError.in(body), " answered " + status);
    }

    /** An error that came after a status of success. */
    public RejectedAttempt ofReply(HttpHeaders headers, String body) {
        ProviderError problem = ProviderError.in(body);
        return reject(problem.impliedStatus(), headers, problem, " reported an error");
    }

    public Failure ofConnection(Exception cause) {
        String what;
        if (cause instanceof InterruptedException) {
            what = " did not finish, because the call was aborted";
        } else if (cause instanceof ConnectException) {
            boolean unknown = Stream.<Throwable>iterate(cause, Objects::nonNull, Throwable::getCause)
                    .anyMatch(UnresolvedAddressException.class::isInstance);
            what = " cannot be reached" + (unknown ? ", because its host is unknown" : "; is its server running?")
                    + check("base-url");
        } else {
            what = " did not finish" + quote(requireNonNullElse(cause.getMessage(), cause.toString()));
        }
        // Any other cause is left out, since the client's own messages quote what the server sent.
        Failure failure = Failure.retryable(Failure.UNAVAILABLE, subject + what);
        return Stream.<Throwable>iterate(cause, Objects::nonNull, Throwable::getCause)
                .filter(SocketException.class::isInstance)
                .reduce((outer, inner) -> inner)
                .map(failure::causedBy)
                .orElse(failure);
    }

    public Failure ofUnreadable(String text) {
        return text.isBlank()
                ? ofCutOff("was empty")
                : Failure.retryable(
                        Failure.CUT_OFF,
                        subject + " sent a reply that is cut off, or is not of its provider's protocol"
                                + (text.startsWith("{") ? "" : quote(text) + check("base-url")));
    }

    public Failure ofCutOff(String how) {
        return Failure.retryable(Failure.CUT_OFF, subject + " sent a reply that " + how);
    }

    /** @param reason why the reply stopped, in the server's own term */
    public Failure ofBrokenOff(String reason) {
        return ofCutOff("was broken off with the reason '" + reason + "'");
    }

    public Failure ofNoRoomToAnswer() {
        return Failure.permanent(
                Failure.CUT_OFF,
                subject + " ran out of output tokens before it began to answer; raise "
                        + settings.fullKey("max-output-tokens"));
    }

    public Failure ofFullContext() {
        return Failure.permanent(Failure.CONTEXT_TOO_LONG, subject + " had no room left in its context to answer");
    }

    public RejectedAttempt ofRefusal(String reason) {
        Failure failure = Failure.permanent(Failure.REFUSED, subject + " declined to answer" + quote(reason));
        return new RejectedAttempt(failure, RejectedAttempt.Kind.REQUEST, 200, reason, Optional.empty());
    }

    public RejectedAttempt ofEmptyTurn() {
        return new RejectedAttempt(
                ofCutOff("held neither text nor a tool call"),
                RejectedAttempt.Kind.EMPTY_TURN,
                200,
                "",
                Optional.empty());
    }

    /** The service sent a reason in place of a call that the model got wrong. */
    public RejectedAttempt ofBrokenCall(String reason) {
        return brokenCall(reason, Optional.empty());
    }

    private RejectedAttempt brokenCall(String reason, Optional<Usage> usage) {
        String said = quote(reason);
        Failure failure = Failure.retryable(Failure.CUT_OFF, subject + " wrote a call that could not be used" + said);
        return new RejectedAttempt(failure, RejectedAttempt.Kind.BROKEN_CALL, 200, said.replaceFirst("^: ", ""), usage);
    }

    private RejectedAttempt reject(int status, HttpHeaders headers, ProviderError problem, String what) {
        return problem.isBrokenCall()
                ? brokenCall(problem.message(), problem.usage())
                : new RejectedAttempt(
                        classify(status, headers, problem, what),
                        RejectedAttempt.Kind.REQUEST,
                        status,
                        endpoint.redact(problem.words()),
                        problem.usage());
    }

    private Failure classify(int status, HttpHeaders headers, ProviderError problem, String what) {
        String code = codeOf(status, problem);
        String message = subject
                + what
                + quote(problem.message())
                + switch (code) {
                    case Failure.FORBIDDEN ->
                        signed ? " (check its credentials, and what they permit)" : check("api-key");
                    case Failure.NOT_FOUND -> check("base-url") + check("name");
                    default -> "";
                };
        boolean retry = headers.firstValue("x-should-retry")
                .filter(advice -> advice.matches("(?i)true|false"))
                .map(Boolean::parseBoolean)
                .orElse(code.equals(Failure.UNAVAILABLE) || code.equals(Failure.OVERLOADED));
        if (!retry) {
            return Failure.permanent(code, message);
        }
        Failure failure = Failure.retryable(code, message);
        return RetryAfter.in(headers)
                .or(problem::delay)
                .map(failure::retryAfter)
                .orElse(failure);
    }

    private static String codeOf(int status, ProviderError problem) {
        if (status == 402 || problem.isQuotaExhausted()) {
            return "quota_exhausted";
        } else if (status == 413 || problem.isContextTooLong(status)) {
            return Failure.CONTEXT_TOO_LONG;
        } else if (status == 429 || status == 529) {
            return Failure.OVERLOADED;
        } else if (problem.isRefusal()) {
            return Failure.REFUSED;
        } else if (status == 408 || status == 409 || status == 424 || status >= 500) {
            return Failure.UNAVAILABLE;
        } else if (status == 401 || status == 403 || problem.isWrongKey()) {
            return Failure.FORBIDDEN;
        }
        // A redirect is not followed, because it would carry the key to another address.
        return status == 404 || status == 405 || status < 400 ? Failure.NOT_FOUND : Failure.INVALID;
    }

    private String check(String key) {
        return " (check " + settings.fullKey(key) + ")";
    }

    private String quote(String said) {
        String line = endpoint.redact(said.substring(0, Math.min(said.length(), SEARCHED_CHARACTERS)))
                .replaceAll("[\\s\\p{Cc}\\p{Zl}\\p{Zp}]+", " ")
                .strip();
        if (line.codePointCount(0, line.length()) > QUOTED_CHARACTERS) {
            line = line.substring(0, line.offsetByCodePoints(0, QUOTED_CHARACTERS)) + "…";
        }
        return line.isEmpty() ? "" : ": " + line;
    }
}
