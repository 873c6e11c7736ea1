/** JSON-P for the whole core: building values, digests of them, and messages as JSON. Imports only the API. */
@NullMarked
package dev.mortise.core.json;

import org.jspecify.annotations.NullMarked;
