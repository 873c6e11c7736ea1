/** What was made with the last release, which lies in {@code released/}, on today's server. */
package dev.mortise.it.released;
