/**
 * The HTTP connection that every provider uses, with its timeouts and size limits. Start at {@link
 * dev.mortise.models.common.http.ModelServer}.
 */
@NullMarked
package dev.mortise.models.common.http;

import org.jspecify.annotations.NullMarked;
