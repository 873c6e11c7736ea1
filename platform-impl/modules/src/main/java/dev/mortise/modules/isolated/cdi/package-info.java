/** The Weld container of one module, and all that its beans can inject. */
@NullMarked
package dev.mortise.modules.isolated.cdi;

import org.jspecify.annotations.NullMarked;
