/** The work that no request and no step sets off, as one list of periodic tasks. */
@NullMarked
package dev.mortise.core.engine.maintenance;

import org.jspecify.annotations.NullMarked;
