/** Reads annotations and Kotlin's metadata from classes that may bring their own copies of libraries. */
@NullMarked
package dev.mortise.core.catalog.types.reflect;

import org.jspecify.annotations.NullMarked;
