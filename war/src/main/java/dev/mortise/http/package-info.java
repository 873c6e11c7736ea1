/** The web application itself: the root of {@code /api}, the objects that it builds from the settings, and its shutdown. */
@NullMarked
package dev.mortise.http;

import org.jspecify.annotations.NullMarked;
