/** Takes the messages of ActiveMQ Artemis for queue triggers. */
@NullMarked
package dev.mortise.jms;

import org.jspecify.annotations.NullMarked;
