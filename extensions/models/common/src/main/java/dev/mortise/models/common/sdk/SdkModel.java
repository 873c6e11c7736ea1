package dev.mortise.models.common.sdk;

import dev.mortise.api.Model;
import dev.mortise.api.ModelInfo;
import dev.mortise.api.ModelRequest;
import dev.mortise.api.ModelResponse;
import dev.mortise.api.Settings;
import dev.mortise.api.StepContext;
import dev.mortise.models.common.config.GenerationSettings;
import dev.mortise.models.common.http.ModelExchange;
import dev.mortise.models.common.http.ModelServer;
import dev.mortise.models.common.repair.RepairingCaller;
import dev.mortise.models.common.repair.rules.Repair;
import jakarta.json.JsonObject;

/** A model whose requests a vendor's SDK writes. A provider plugs the transport into its SDK, and makes one request. */
public abstract class SdkModel implements Model {
    protected final ModelServer server;
    protected final SdkTransport transport;
    private final GenerationSettings configured;
    private final RepairingCaller caller;

    /**
     * @param extraFields merged into each request, as a JSON merge patch
     * @param alwaysApplied the repairs that the provider's protocol always needs
     */
    protected SdkModel(Settings settings, ModelServer server, JsonObject extraFields, Repair... alwaysApplied) {
        this.server = server;
        transport = new SdkTransport(server, extraFields);
        configured = GenerationSettings.in(settings);
        caller = new RepairingCaller(server, alwaysApplied);
    }

    @Override
    public final ModelInfo info() {
        return server.info();
    }

    @Override
    public final ModelResponse generate(ModelRequest request, StepContext context) {
        return caller.call(
                request,
                context,
                attempt ->
                        transport.send(attempt, (strict, reply, exchange) -> send(strict, reply, exchange, context)));
    }

    /** Calls the SDK once, and puts what it returns in the reply. */
    protected abstract void send(ModelRequest request, ReplyBuilder reply, ModelExchange exchange, StepContext context);

    /** The configured settings, under the request's own options. */
    protected final GenerationSettings generationFor(ModelRequest request) {
        return configured.with(request.options());
    }
}
