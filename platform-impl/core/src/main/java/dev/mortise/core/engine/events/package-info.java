/** Tells subscribers and observers what runs do. Nothing here changes a run. */
@NullMarked
package dev.mortise.core.engine.events;

import org.jspecify.annotations.NullMarked;
