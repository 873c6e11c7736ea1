/** What every layer of the client shares: the messages' JSON, a request's failure, and the hiding of secrets. */
@NullMarked
package dev.mortise.mcp.protocol;

import org.jspecify.annotations.NullMarked;
