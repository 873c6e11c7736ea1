/** The steps that build a request, call a model, and review its reply. */
@NullMarked
package dev.mortise.core.step.model;

import org.jspecify.annotations.NullMarked;
