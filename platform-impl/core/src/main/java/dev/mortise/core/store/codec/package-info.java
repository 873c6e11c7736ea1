/** The stored format: facts and values as JSON, whatever database holds them. */
@NullMarked
package dev.mortise.core.store.codec;

import org.jspecify.annotations.NullMarked;
