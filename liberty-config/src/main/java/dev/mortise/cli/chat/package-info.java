/** The dialogue of {@code mortise chat}: messages, streamed events and answers to waits. */
@NullMarked
package dev.mortise.cli.chat;

import org.jspecify.annotations.NullMarked;
