/** The steps that call a tool and review its result. */
@NullMarked
package dev.mortise.core.step.tool;

import org.jspecify.annotations.NullMarked;
