/**
 * Writes every event stream, of {@code /api} and of the protocols, with non-blocking servlet output and one heartbeat. A client
 * that stops reading holds up nothing else, and only a bounded number of bytes wait for it.
 */
@NullMarked
package dev.mortise.http.stream;

import org.jspecify.annotations.NullMarked;
