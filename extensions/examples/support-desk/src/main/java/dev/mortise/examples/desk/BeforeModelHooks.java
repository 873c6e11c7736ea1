package dev.mortise.examples.desk;

import dev.mortise.api.Hook;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.StepContext;
import dev.mortise.api.Verdict;
import jakarta.inject.Singleton;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.logging.Logger;

/** A chain of three before-model hooks. */
final class BeforeModelHooks {
    private BeforeModelHooks() {}

    @Singleton
    static final class Log implements Hook {
        private static final Logger LOG = Logger.getLogger(Log.class.getName());

        @Override
        public Verdict<ModelRequest, ModelResponse> beforeModel(ModelRequest request, StepContext context) {
            LOG.info(() -> "Run " + context.runId() + " asks the model, with "
                    + request.messages().size() + " messages.");
            return Verdict.proceed(request);
        }
    }

    /** An answer ends the chain, and no model is called. */
    @Singleton
    static final class Validate implements Hook {
        @Override
        public Verdict<ModelRequest, ModelResponse> beforeModel(ModelRequest request, StepContext context) {
            return context.input().text().length() > 4000
                    ? Verdict.answer(ModelResponse.of("Please put that in at most 4,000 characters."))
                    : Verdict.proceed(request);
        }
    }

    @Singleton
    static final class Enrich implements Hook {
        @Override
        public Verdict<ModelRequest, ModelResponse> beforeModel(ModelRequest request, StepContext context) {
            String today = "Today is " + LocalDate.ofInstant(context.now(), ZoneOffset.UTC) + ".";
            String who = context.user().hasRole(SupportDesk.STAFF) ? " You are talking to a colleague." : "";
            return Verdict.proceed(
                    request.toBuilder().addInstruction(today + who).build());
        }
    }
}
