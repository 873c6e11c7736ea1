/**
 * Makes the tools that run in a transaction write receipts. Like discovery, it is loaded in the server's container and again in the
 * modules'. It uses no API that a plain server may lack, such as Jakarta Persistence.
 */
@NullMarked
package dev.mortise.jakarta.tools;

import org.jspecify.annotations.NullMarked;
