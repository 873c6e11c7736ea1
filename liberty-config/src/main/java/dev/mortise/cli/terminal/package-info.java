/** What a command prints, and how it fails. */
@NullMarked
package dev.mortise.cli.terminal;

import org.jspecify.annotations.NullMarked;
