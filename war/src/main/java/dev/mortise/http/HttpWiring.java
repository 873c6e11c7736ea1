package dev.mortise.http;

import dev.mortise.api.Settings;
import dev.mortise.cdi.config.Home;
import dev.mortise.core.Engine;
import dev.mortise.http.input.JsonText;
import dev.mortise.http.security.Credentials;
import dev.mortise.http.security.Origins;
import jakarta.annotation.Priority;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.enterprise.context.Dependent;
import jakarta.enterprise.context.Initialized;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Provider;
import jakarta.inject.Singleton;
import java.util.logging.Logger;

/** Builds what the routes share from the settings. */
@Dependent
class HttpWiring {
    private static final Logger LOG = Logger.getLogger(HttpWiring.class.getName());
    private static final int BEFORE_THE_ENGINE = 900;

    @Produces
    @Singleton
    Credentials credentials(Settings settings, Home home, Provider<Engine> engine) {
        return new Credentials(
                settings,
                home.data().resolve("token"),
                (named, issuer, subject) -> engine.get().users().signIn(named, issuer, subject));
    }

    @Produces
    @Singleton
    JsonText jsonText(Settings settings) {
        return new JsonText(settings);
    }

    @Produces
    @Singleton
    TraceLink traceLink(Settings settings) {
        return TraceLink.of(settings);
    }

    @Produces
    @Singleton
    Origins origins(Settings settings) {
        return new Origins(settings);
    }

    /** A wrong setting stops the start before any run is resumed. */
    void check(
            @Observes @Priority(BEFORE_THE_ENGINE) @Initialized(ApplicationScoped.class) Object started,
            Provider<Credentials> credentials,
            Provider<JsonText> jsonText,
            Provider<TraceLink> traceLink,
            Provider<Origins> origins) {
        try {
            credentials.get();
            jsonText.get();
            traceLink.get();
            origins.get();
        } catch (IllegalArgumentException e) {
            LOG.severe("Mortise cannot start: " + e.getMessage());
            throw e;
        }
    }
}
