package dev.mortise.core.rig;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** Has a test of the engine run on the database servers too, and not only on SQLite. */
@Retention(RetentionPolicy.RUNTIME)
public @interface OnEveryDatabase {}
