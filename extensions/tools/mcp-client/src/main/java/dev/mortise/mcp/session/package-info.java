/** The handshake, and the pairing of requests with their answers, over any transport. */
@NullMarked
package dev.mortise.mcp.session;

import org.jspecify.annotations.NullMarked;
