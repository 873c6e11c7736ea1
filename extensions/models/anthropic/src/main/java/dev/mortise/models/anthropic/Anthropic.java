package dev.mortise.models.anthropic;

import dev.mortise.api.Model;
import dev.mortise.api.ModelProvider;
import dev.mortise.api.Settings;
import dev.mortise.models.common.config.ProviderDefaults;
import dev.mortise.models.common.http.ModelServer;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** Makes a model for each block whose provider is {@code anthropic}. */
@ApplicationScoped
public class Anthropic implements ModelProvider {
    static final String NAME = "anthropic";

    private static final ProviderDefaults VENDOR = new ProviderDefaults(
            "ANTHROPIC_API_KEY", "ANTHROPIC_BASE_URL", "https://api.anthropic.com", "claude-sonnet-5-5");

    /**
     * For the module {@code model-vertex} alone, which so needs no copy of the SDK.
     *
     * @param authorization gives the headers for each request
     */
    public static Model onVertex(Settings settings, Supplier<Map<String, String>> authorization) {
        return AnthropicModel.onVertex(settings, (url, body) -> authorization.get());
    }

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Model create(Settings settings) {
        return AnthropicModel.direct(VENDOR.complete(settings));
    }

    @Override
    public Set<String> keys() {
        return ModelServer.keysWith("reasoning-tokens", "prompt-cache");
    }
}
