/** Shares what is scarce among users: bytes in flight, connections that wait, and threads. */
@NullMarked
package dev.mortise.http.limits;

import org.jspecify.annotations.NullMarked;
