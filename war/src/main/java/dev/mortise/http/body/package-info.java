/** Receives request bodies before any route runs, off the threads that serve requests and within a share of the heap. */
@NullMarked
package dev.mortise.http.body;

import org.jspecify.annotations.NullMarked;
