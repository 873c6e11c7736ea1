/** Rewrites JSON Schemas into the forms that servers accept, and gets answers that fit one. */
@NullMarked
package dev.mortise.models.common.schema;

import org.jspecify.annotations.NullMarked;
