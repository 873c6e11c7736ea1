/** Finds a module's bean classes, and checks that its classes link against what the server provides. */
@NullMarked
package dev.mortise.modules.isolated.classes;

import org.jspecify.annotations.NullMarked;
