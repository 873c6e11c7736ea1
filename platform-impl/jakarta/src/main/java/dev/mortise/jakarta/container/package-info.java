/**
 * Gives one Weld container the Jakarta EE services that its beans use, for a module and for the test kit. Each service is a package
 * below this one, and is not loaded for a module that does not use it. In the server, these classes live in the modules' isolated loader.
 */
@NullMarked
package dev.mortise.jakarta.container;

import org.jspecify.annotations.NullMarked;
