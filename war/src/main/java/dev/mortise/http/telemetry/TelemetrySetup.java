package dev.mortise.http.telemetry;

import io.opentelemetry.sdk.autoconfigure.spi.AutoConfigurationCustomizer;
import io.opentelemetry.sdk.autoconfigure.spi.AutoConfigurationCustomizerProvider;
import io.opentelemetry.sdk.autoconfigure.spi.ConfigProperties;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Makes an OTLP endpoint all that an operator has to set. */
public final class TelemetrySetup implements AutoConfigurationCustomizerProvider {
    /** The default of an exporter in microprofile-config.properties, which no operator's choice can be mistaken for. */
    private static final String ONCE_AN_ENDPOINT_IS_SET = "auto";

    @Override
    public void customize(AutoConfigurationCustomizer telemetry) {
        telemetry
                .addPropertiesCustomizer(TelemetrySetup::exporters)
                .addSamplerCustomizer((sampler, config) -> new RootRequestDroppingSampler(sampler));
    }

    /** Without an endpoint the OTLP exporters would try localhost, and complain. */
    private static Map<String, String> exporters(ConfigProperties config) {
        Map<String, String> chosen = new HashMap<>();
        for (String signal : List.of("traces", "metrics")) {
            String exporter = "otel." + signal + ".exporter";
            if (ONCE_AN_ENDPOINT_IS_SET.equals(config.getString(exporter))) {
                boolean hasEndpoint = Stream.of(
                                "otel.exporter.otlp.endpoint", "otel.exporter.otlp." + signal + ".endpoint")
                        .anyMatch(key -> !config.getString(key, "").isBlank());
                chosen.put(exporter, hasEndpoint ? "otlp" : "none");
            }
        }
        return chosen;
    }
}
