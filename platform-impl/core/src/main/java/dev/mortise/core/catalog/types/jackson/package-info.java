/** Sets Jackson up to read and write the types that developers really use. */
@NullMarked
package dev.mortise.core.catalog.types.jackson;

import org.jspecify.annotations.NullMarked;
