/** Dispatch in a cluster: a distributed scheduler, such as Temporal or Dapr, says which node runs each step. */
@NullMarked
package dev.mortise.core.dispatch.workflow;

import org.jspecify.annotations.NullMarked;
