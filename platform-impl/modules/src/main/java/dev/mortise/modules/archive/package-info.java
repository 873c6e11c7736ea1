/** Verifies JARs, reads their manifests, and keeps the host's copies of them and of agent files. It loads no class. */
@NullMarked
package dev.mortise.modules.archive;

import org.jspecify.annotations.NullMarked;
