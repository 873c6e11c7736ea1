/** The server's home, address and certificate, as the environment and the settings give them. */
@NullMarked
package dev.mortise.cli.config;

import org.jspecify.annotations.NullMarked;
