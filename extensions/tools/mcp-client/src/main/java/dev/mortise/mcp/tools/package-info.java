/** Turns a server's tools into the platform's: which are offered, how they are called, and what a failure means. */
@NullMarked
package dev.mortise.mcp.tools;

import org.jspecify.annotations.NullMarked;
