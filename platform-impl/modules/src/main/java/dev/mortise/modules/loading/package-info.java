/** Resolves, starts and stops modules. It reaches Felix and Weld through {@code port} alone. */
@NullMarked
package dev.mortise.modules.loading;

import org.jspecify.annotations.NullMarked;
