/** The ways to reach a server: standard input and output, Streamable HTTP, and the older server-sent events. */
@NullMarked
package dev.mortise.mcp.transport;

import org.jspecify.annotations.NullMarked;
