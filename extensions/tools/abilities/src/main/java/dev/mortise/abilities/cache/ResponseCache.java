package dev.mortise.abilities.cache;

import dev.mortise.abilities.common.AbilitySettings;
import dev.mortise.api.Failure;
import dev.mortise.api.Hook;
import dev.mortise.api.Key;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Runs;
import dev.mortise.api.StepContext;
import dev.mortise.api.Usage;
import dev.mortise.api.Verdict;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** Answers a request that the same user has lately made of the same agent, without calling the model. */
@Singleton
@Named("response-cache")
final class ResponseCache implements Hook {
    private static final long CHARACTERS = 8_000_000;

    private final CachedReplies replies = new CachedReplies(CHARACTERS);
    private final Runs runs;

    @Inject
    ResponseCache(Runs runs) {
        this.runs = runs;
    }

    @Override
    public Verdict<ModelRequest, ModelResponse> beforeModel(ModelRequest request, StepContext context) {
        Duration lifetime = AbilitySettings.of(context).duration("response-cache.lifetime", Duration.ofMinutes(5));
        String fingerprint = RequestFingerprint.of(request, context);
        context.state().set(asked(context), fingerprint);
        // A run may have failed on the very reply that is kept, so its retry asks the model.
        Optional<ModelResponse> known = replies.get(fingerprint, Instant.now().minus(lifetime))
                .filter(kept -> context.retries() == 0 && isStillStored(kept.runId()))
                .map(CachedReplies.Kept::reply);
        context.note("response-cache", Map.of("hit", known.isPresent()));
        return known.map(Verdict::<ModelRequest, ModelResponse>answer).orElseGet(() -> Verdict.proceed(request));
    }

    @Override
    public ModelResponse afterModel(ModelResponse response, StepContext context) {
        if (!response.isStandIn() && !response.finishReason().equals(ModelResponse.LENGTH)) {
            ModelResponse free = response.toBuilder().usage(Usage.NONE).build();
            context.state()
                    .get(asked(context))
                    .ifPresent(fingerprint -> replies.put(fingerprint, free, context.runId(), Instant.now()));
        }
        context.state().remove(asked(context));
        return response;
    }

    /** A reply is not reused once the run that got it has been erased, on whichever node. */
    private boolean isStillStored(String runId) {
        try {
            return runs.find(runId).isPresent();
        } catch (Failure storeDown) {
            return false;
        }
    }

    private static Key<String> asked(StepContext context) {
        return Key.of("response-cache.asked." + context.agent(), String.class).internal();
    }
}
