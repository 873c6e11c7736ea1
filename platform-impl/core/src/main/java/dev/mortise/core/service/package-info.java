/** All that the WAR and other callers may do, each as some user. Every check of access is made here. */
@NullMarked
package dev.mortise.core.service;

import org.jspecify.annotations.NullMarked;
