/** Rewrites messages and their attachments into the forms that servers accept. */
@NullMarked
package dev.mortise.models.common.message;

import org.jspecify.annotations.NullMarked;
