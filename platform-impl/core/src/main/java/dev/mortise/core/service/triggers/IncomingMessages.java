package dev.mortise.core.service.triggers;

import static java.util.Objects.requireNonNull;

import dev.mortise.api.Failure;
import dev.mortise.api.IncomingMessage;
import dev.mortise.api.Run;
import dev.mortise.api.RunRequest;
import dev.mortise.api.Settings;
import dev.mortise.api.Trigger;
import dev.mortise.api.TriggerInput;
import dev.mortise.core.catalog.Catalog;
import dev.mortise.core.catalog.TriggerDefinition;
import dev.mortise.core.store.IdempotentRequest;
import dev.mortise.core.store.TriggerStore;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;

/** Starts one run for each message of a webhook or a queue, however often it is delivered. */
public record IncomingMessages(Supplier<Catalog> catalog, Settings settings, TriggerStore store, TriggeredRuns runs) {
    private static final Logger LOG = Logger.getLogger(IncomingMessages.class.getName());

    /**
     * @return the run, once it is on disk; empty if the trigger's function has dropped the message
     * @throws Failure if there is no such webhook, or the request is not signed with its secret
     */
    public Optional<Run> ofWebhook(String name, IncomingMessage message) {
        TriggerDefinition trigger = require(name, Trigger.Webhook.class);
        return start(
                trigger,
                new WebhookSignature((Trigger.Webhook) trigger.trigger().source(), settings).verifiedId(message),
                message);
    }

    /** Spares the server from reading a body that nobody wants. */
    public void requireWebhook(String name) {
        var unused = require(name, Trigger.Webhook.class);
    }

    /** For a message that is known to be genuine. */
    public Optional<Run> ofTrusted(String name, String id, IncomingMessage message) {
        return start(require(name, Trigger.Source.class), id, message);
    }

    /** While a module that is needed is down, nobody knows which triggers there are, so the sender must try again. */
    private TriggerDefinition require(String name, Class<? extends Trigger.Source> kind) {
        Catalog now = catalog.get();
        now.suspension().ifPresent(reason -> {
            throw Failure.retryable(Failure.UNAVAILABLE, "The server is not ready.");
        });
        return Optional.ofNullable(now.triggers().get(name))
                .filter(found -> kind.isInstance(found.trigger().source())
                        && !found.trigger().isSchedule())
                .orElseThrow(() -> Failure.permanent(Failure.NOT_FOUND, "There is no such webhook or queue."));
    }

    private Optional<Run> start(TriggerDefinition definition, String id, IncomingMessage message) {
        Trigger trigger = definition.trigger();
        IdempotentRequest key = TriggeredRuns.keyOf(trigger, id);
        return runs.earlier(trigger, key).or(() -> {
            if (store.find(trigger.name()).filter(TriggerStore.State::paused).isPresent()) {
                throw Failure.retryable(Failure.UNAVAILABLE, "The trigger '" + trigger.name() + "' is paused.");
            }
            return mapped(definition, message)
                    .map(input -> runs.start(
                            trigger,
                            Optional.empty(),
                            RunRequest.builder(definition.agent(), input.message())
                                    .sessionId(input.sessionId().orElse(null))
                                    .metadata(input.metadata())
                                    .traceparent(message.header("traceparent").orElse(""))
                                    .build(),
                            Optional.of(key),
                            List.of()));
        });
    }

    private static Optional<TriggerInput> mapped(TriggerDefinition trigger, IncomingMessage message) {
        try {
            return trigger.origin()
                    .boundary()
                    .enter(() -> requireNonNull(trigger.trigger().mapping().apply(message), "It returned null"));
        } catch (Failure failure) {
            throw failure.isRetryable()
                    ? Failure.retryable(Failure.UNAVAILABLE, failure.getMessage())
                    : Failure.permanent(Failure.INVALID, failure.getMessage());
        } catch (Exception | LinkageError | StackOverflowError e) {
            LOG.log(Level.WARNING, e, () -> "The function of trigger '" + trigger.name() + "' threw");
            throw Failure.permanent(
                    Failure.INVALID,
                    "The trigger's function could not read the message. The server's log has the cause.");
        }
    }
}
