/** What the engine needs of a store, as ports. No SQL appears here or above. Begin with {@link dev.mortise.core.store.Store}. */
@NullMarked
package dev.mortise.core.store;

import org.jspecify.annotations.NullMarked;
