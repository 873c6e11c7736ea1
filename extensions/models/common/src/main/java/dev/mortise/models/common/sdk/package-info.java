/** What the providers that use a vendor's SDK share. It touches no SDK itself. */
@NullMarked
package dev.mortise.models.common.sdk;

import org.jspecify.annotations.NullMarked;
