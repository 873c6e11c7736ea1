/** What {@code mortise run} does around the start of Liberty. */
@NullMarked
package dev.mortise.cli.launch;

import org.jspecify.annotations.NullMarked;
