/** A client of the HTTP API. */
@NullMarked
package dev.mortise.cli.client;

import org.jspecify.annotations.NullMarked;
