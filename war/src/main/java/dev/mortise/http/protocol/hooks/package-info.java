/** Incoming webhooks. */
@NullMarked
package dev.mortise.http.protocol.hooks;

import org.jspecify.annotations.NullMarked;
