/** Walks the graph of dependencies between modules. */
@NullMarked
package dev.mortise.modules.graph;

import org.jspecify.annotations.NullMarked;
