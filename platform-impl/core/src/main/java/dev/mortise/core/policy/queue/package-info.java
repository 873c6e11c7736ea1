/** Where calls wait for a bulkhead, a rate limit or a provider that has refused some. */
@NullMarked
package dev.mortise.core.policy.queue;

import org.jspecify.annotations.NullMarked;
