/** MicroProfile Rest Client and the client API of Jakarta REST: RESTEasy, on the JDK's HTTP client. */
@NullMarked
package dev.mortise.jakarta.container.rest;

import org.jspecify.annotations.NullMarked;
