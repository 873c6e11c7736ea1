/** One attempt at a step while it runs: its pending writes, recorded results, answers, budgets and limits. */
@NullMarked
package dev.mortise.core.step.execution;

import org.jspecify.annotations.NullMarked;
