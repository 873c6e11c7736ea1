/** Each provider's protocol: how its requests are read and checked, and how its replies are written. */
@NullMarked
package dev.mortise.scripted.dialect;

import org.jspecify.annotations.NullMarked;
