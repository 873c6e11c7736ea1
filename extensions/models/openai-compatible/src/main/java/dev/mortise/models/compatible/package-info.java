/**
 * The {@code openai-compatible} provider: Chat Completions, mapped here so that the odd replies of local servers and
 * gateways are understood. It uses only the public API, JSON-P and the JDK.
 *
 * <p>{@code ChatRequestWriter} writes a request. {@code ChatReplyReader} folds a whole reply and the chunks of a stream in the same
 * way, so both give the same result. {@code ModelFailures} says which errors are worth another try.
 */
@NullMarked
package dev.mortise.models.compatible;

import org.jspecify.annotations.NullMarked;
