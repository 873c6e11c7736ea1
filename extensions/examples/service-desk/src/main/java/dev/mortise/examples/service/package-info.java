/** An IT and HR service desk for a company with several subsidiaries. */
@NullMarked
package dev.mortise.examples.service;

import org.jspecify.annotations.NullMarked;
