package dev.mortise.core.service.data;

import dev.mortise.api.Failure;
import dev.mortise.api.User;
import org.jspecify.annotations.Nullable;

/** Gets tokens with which runs call other services as their users. It is thread-safe. */
public interface UserTokens {
    UserTokens NONE = (user, target) -> {
        throw noSuchTarget(target);
    };

    /** What asking for a token comes to. */
    sealed interface Outcome {}

    record Granted(String token) implements Outcome {
        @Override
        public String toString() {
            return "Granted";
        }
    }

    /**
     * @param credentials names what is held of the user now, so that a wait can end when that changes
     * @param refusal what the provider said to a token that had not expired
     */
    record SignInNeeded(String credentials, @Nullable String refusal) implements Outcome {}

    /** @throws Failure if signing in would not help */
    Outcome tokenFor(User user, String target);

    static Failure noSuchTarget(String target) {
        return Failure.permanent(
                Failure.FORBIDDEN,
                "Nobody can be acted for at '" + target + "': mortise.exchange.targets." + target
                        + ".audience is not set.");
    }
}
