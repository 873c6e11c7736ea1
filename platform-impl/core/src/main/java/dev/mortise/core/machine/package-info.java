/**
 * What a run is: facts fold into a state, and a state says which steps are pending.
 *
 * <p>It is pure. It has no I/O, clock or randomness, calls no extension, and imports only the API and {@code json}. Facts carry all that
 * it needs to know of the definitions.
 */
@NullMarked
package dev.mortise.core.machine;

import org.jspecify.annotations.NullMarked;
