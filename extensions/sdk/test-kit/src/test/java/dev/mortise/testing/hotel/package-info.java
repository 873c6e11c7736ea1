/** The beans of the manual's page on Jakarta EE, and their test. */
package dev.mortise.testing.hotel;
