/** Reads the JSON that servers and models send, in which anything may be missing or malformed. */
@NullMarked
package dev.mortise.models.common.json;

import org.jspecify.annotations.NullMarked;
