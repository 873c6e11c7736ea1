package dev.mortise.models.common.repair.rules;

import dev.mortise.api.Failure;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.Part;
import dev.mortise.models.common.error.RejectedAttempt;
import dev.mortise.models.common.http.RequestAttempt;
import jakarta.json.JsonObject;
import java.util.Locale;
import java.util.regex.Pattern;

/** A request that a service refused, with its complaint: the words in which it refused. */
public final class RejectedRequest {
    /** The words for something that a service does not take at all. */
    static final String UNSUPPORTED = "(not|n't|only|no longer) (\\w+ )?(support|accept|allow|permit|take)|unsupported"
            + "|takes no|unavailable|not (available|enabled|implemented|a multimodal)|unknown|unrecogni[sz]ed|unexpected"
            + "|extra(neous| inputs|_forbidden)|no endpoints found|deprecated";

    private final RejectedAttempt rejection;
    private final RequestAttempt attempt;
    private final JsonObject body;
    private final String words;

    public RejectedRequest(RejectedAttempt rejection, RequestAttempt attempt, String model) {
        this.rejection = rejection;
        this.attempt = attempt;
        body = attempt.body();
        // A name such as "big-thinking" or "no vision.png" says nothing of the fault.
        String said = model.contains("-") ? rejection.words().replace(model, "model") : rejection.words();
        for (Part.Media file : AttachmentRepairs.in(attempt.request().messages())) {
            said = file.name().contains(".") ? said.replace(file.name(), "") : said;
        }
        words = said.toLowerCase(Locale.ROOT).replaceAll("\\s+", " ");
    }

    public RejectedAttempt rejection() {
        return rejection;
    }

    public RequestAttempt attempt() {
        return attempt;
    }

    ModelRequest request() {
        return attempt.request();
    }

    public JsonObject body() {
        return body;
    }

    String words() {
        return words;
    }

    /** @param pattern in lower case */
    boolean mentions(String pattern) {
        return Pattern.compile(pattern).matcher(words).find();
    }

    /** Whether it names a field, in snake case, in camel case or in words. */
    boolean names(String field) {
        return mentions("(?<![a-z_])" + BodyFields.snakeCase(field).replace("_", "[_ .-]?") + "(?![a-z_])");
    }

    boolean hasCode(String code) {
        return rejection.failure().code().equals(code);
    }

    /** Whether it blames the request's form. Some servers do that with a status that means something else. */
    public boolean isAboutTheRequest() {
        return rejection.kind() == RejectedAttempt.Kind.REQUEST
                && switch (rejection.failure().code()) {
                    case Failure.INVALID -> true;
                    case Failure.FORBIDDEN -> mentions("prompt caching");
                    case Failure.NOT_FOUND, Failure.UNAVAILABLE ->
                        mentions(
                                "(not|n't|only) support|unsupported|no endpoints found|must |\\bexpected |invalid_request"
                                        + "|unexpected role|bad.?request|data required|failed to (load|decode) (image|audio)");
                    default -> false;
                };
    }

    /** Whether it is the same complaint, but for the ids that a service gives each request. */
    public boolean repeats(RejectedRequest earlier) {
        return rejection.kind() == earlier.rejection.kind()
                && (rejection.kind() != RejectedAttempt.Kind.REQUEST
                        || withoutIds().equals(earlier.withoutIds()));
    }

    private String withoutIds() {
        return Pattern.compile("[\\w:-]{12,}")
                .matcher(words)
                .replaceAll(word -> word.group().chars().anyMatch(Character::isDigit) ? "" : word.group());
    }
}
