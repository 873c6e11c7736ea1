/** Finds candidates in the WAR, the library of optional modules and the watched folders. */
@NullMarked
package dev.mortise.modules.source;

import org.jspecify.annotations.NullMarked;
