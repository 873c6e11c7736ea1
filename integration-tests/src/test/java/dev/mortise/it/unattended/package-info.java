/** Schedules, webhooks, queues and files on the built zip. */
package dev.mortise.it.unattended;
