/** What follows from a commit: a session's next run, a signal for a question, a child run's end, and news for other nodes. */
@NullMarked
package dev.mortise.core.engine.followup;

import org.jspecify.annotations.NullMarked;
