/** Reads a model's block of settings: its address, its secrets and how it generates. */
@NullMarked
package dev.mortise.models.common.config;

import org.jspecify.annotations.NullMarked;
