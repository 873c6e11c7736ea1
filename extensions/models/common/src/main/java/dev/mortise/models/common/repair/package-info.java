/**
 * Sends a request again, repaired, when a service has refused it, and remembers what worked. Start at {@link
 * dev.mortise.models.common.repair.RepairingCaller}.
 */
@NullMarked
package dev.mortise.models.common.repair;

import org.jspecify.annotations.NullMarked;
