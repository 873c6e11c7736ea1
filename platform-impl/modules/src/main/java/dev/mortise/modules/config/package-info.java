/** The host's settings, and the configuration keys that modules declare. */
@NullMarked
package dev.mortise.modules.config;

import org.jspecify.annotations.NullMarked;
