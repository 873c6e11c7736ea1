/** What was made with each release, which has a folder in {@code released/}, on today's server. */
package dev.mortise.it.released;
