/**
 * What the application server lends to modules: its transaction manager and its JNDI names. These classes are loaded once, by the
 * application, and every module's container shares them. They mention nothing of CDI.
 */
@NullMarked
package dev.mortise.jakarta.server;

import org.jspecify.annotations.NullMarked;
