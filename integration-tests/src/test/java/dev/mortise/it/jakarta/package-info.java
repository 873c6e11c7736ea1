/** Persistence, transactions and the server's resources, in modules and in the application's own beans. */
package dev.mortise.it.jakarta;
