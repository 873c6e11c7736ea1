/** Whether the engine takes on new work, and which module versions that work needs. */
@NullMarked
package dev.mortise.core.engine.admission;

import org.jspecify.annotations.NullMarked;
