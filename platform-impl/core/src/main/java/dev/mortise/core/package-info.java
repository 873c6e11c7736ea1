/** The run engine, with no container in it. {@link dev.mortise.core.Engine} puts the packages below together. */
@NullMarked
package dev.mortise.core;

import org.jspecify.annotations.NullMarked;
