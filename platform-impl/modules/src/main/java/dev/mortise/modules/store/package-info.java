/** Saves the candidates and the loaded versions, and reads what other nodes have saved. */
@NullMarked
package dev.mortise.modules.store;

import org.jspecify.annotations.NullMarked;
