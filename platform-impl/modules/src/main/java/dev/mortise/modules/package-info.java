/**
 * The module host. {@link Modules} is its entry point, and {@code ModuleHost} makes each change in three steps: it reads the
 * candidates ({@code source}), selects the newest that work together, and publishes them ({@code activation}).
 */
@NullMarked
package dev.mortise.modules;

import org.jspecify.annotations.NullMarked;
