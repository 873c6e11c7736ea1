/**
 * Lets runs act as their users: keeps each user's own token encrypted, and exchanges it for another service's, as RFC 8693 has it. Nothing
 * is kept, and no provider is asked, until a target is configured.
 */
@NullMarked
package dev.mortise.http.exchange;

import org.jspecify.annotations.NullMarked;
