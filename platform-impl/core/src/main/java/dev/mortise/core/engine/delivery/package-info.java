/** Delivers stored events to webhooks and beans at least once. A delivery is committed with its fact, and is made afterwards by any node. */
@NullMarked
package dev.mortise.core.engine.delivery;

import org.jspecify.annotations.NullMarked;
