/** The plain values that services take and return. They import only the API, so the store's ports use them too. */
@NullMarked
package dev.mortise.core.service.data;

import org.jspecify.annotations.NullMarked;
