/** The steps of a network's router, and what its members see of each other. */
@NullMarked
package dev.mortise.core.step.network;

import org.jspecify.annotations.NullMarked;
