/** HTTP requests that can be aborted, and that tell whether a failed one was sent. */
@NullMarked
package dev.mortise.mcp.http;

import org.jspecify.annotations.NullMarked;
