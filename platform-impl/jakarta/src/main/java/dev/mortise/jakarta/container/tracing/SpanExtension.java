package dev.mortise.jakarta.container.tracing;

import io.opentelemetry.instrumentation.annotations.AddingSpanAttributes;
import io.opentelemetry.instrumentation.annotations.WithSpan;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.spi.BeforeBeanDiscovery;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.enterprise.inject.spi.ProcessAnnotatedType;
import jakarta.enterprise.inject.spi.WithAnnotations;

/** Has each call of a {@code @WithSpan} method traced. */
public final class SpanExtension implements Extension {
    void addInterceptor(@Observes BeforeBeanDiscovery discovery) {
        discovery.addAnnotatedType(SpanInterceptor.class, SpanInterceptor.class.getName());
    }

    <T> void bind(
            @Observes @WithAnnotations({WithSpan.class, AddingSpanAttributes.class}) ProcessAnnotatedType<T> event) {
        event.configureAnnotatedType()
                .filterMethods(method -> method.isAnnotationPresent(WithSpan.class)
                        || method.isAnnotationPresent(AddingSpanAttributes.class))
                .forEach(method -> method.add(new Traced.Literal()));
    }
}
