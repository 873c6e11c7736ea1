/** Starts the runs that have no caller: schedules, incoming webhooks and queues. It starts them through {@link dev.mortise.core.service.triggers.TriggeredRuns}. */
@NullMarked
package dev.mortise.core.service.triggers;

import org.jspecify.annotations.NullMarked;
