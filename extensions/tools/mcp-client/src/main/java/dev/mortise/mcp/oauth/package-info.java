/** Gets and renews access tokens by OAuth's client credentials grant. */
@NullMarked
package dev.mortise.mcp.oauth;

import org.jspecify.annotations.NullMarked;
