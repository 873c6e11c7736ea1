package dev.mortise.testing.hotel;

import dev.mortise.api.Param;
import dev.mortise.api.Tool;
import io.opentelemetry.instrumentation.annotations.WithSpan;
import jakarta.enterprise.context.ApplicationScoped;
import jakarta.inject.Inject;
import jakarta.validation.constraints.Positive;
import org.eclipse.microprofile.faulttolerance.Timeout;
import org.eclipse.microprofile.rest.client.inject.RestClient;

@ApplicationScoped
public class Prices {
    @Inject
    @RestClient
    Rates rates;

    @Inject
    Discounts discounts;

    @Tool(value = "A room's price", idempotent = true)
    @Timeout(3_000)
    public int rate(@Param("The room") int room) {
        return discounts.apply(rates.of(room).euros());
    }

    @ApplicationScoped
    static class Discounts {
        @WithSpan
        int apply(@Positive int euros) {
            return euros - 10;
        }
    }
}
