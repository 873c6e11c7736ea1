/** Finds out who is calling, by the admin token or a MicroProfile JWT, and says what browsers may do. */
@NullMarked
package dev.mortise.http.security;

import org.jspecify.annotations.NullMarked;
