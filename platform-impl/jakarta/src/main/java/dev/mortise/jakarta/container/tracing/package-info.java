/** OpenTelemetry's {@code @WithSpan}, as MicroProfile Telemetry has it. */
@NullMarked
package dev.mortise.jakarta.container.tracing;

import org.jspecify.annotations.NullMarked;
