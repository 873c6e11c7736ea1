/** Each limit at its default, from just below and just above, on a server with a small heap. */
package dev.mortise.it.limits;
