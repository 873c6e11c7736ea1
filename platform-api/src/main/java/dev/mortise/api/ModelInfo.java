package dev.mortise.api;

import static java.util.Objects.requireNonNull;

import java.net.URI;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Who serves a model, for traces and logs. It must hold no secret. */
public final class ModelInfo {
    private final String provider;
    private final String name;
    private final @Nullable URI server;

    private ModelInfo(String provider, String name, @Nullable URI server) {
        this.provider = requireNonNull(provider, "provider");
        this.name = requireNonNull(name, "name");
        this.server = server;
    }

    /** @param name the provider's name for the model, or empty to use the name that agents know it by */
    public static ModelInfo of(String provider, String name) {
        return new ModelInfo(provider, name, null);
    }

    /** Adds the address that is called. Only its host and port are reported. */
    public ModelInfo withServer(URI server) {
        return new ModelInfo(provider, name, server);
    }

    public String provider() {
        return provider;
    }

    public String name() {
        return name;
    }

    public Optional<URI> server() {
        return Optional.ofNullable(server);
    }
}
