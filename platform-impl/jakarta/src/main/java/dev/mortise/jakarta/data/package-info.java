/**
 * Data sources, their part in transactions, migrations, and the receipts of transactional tools. Like {@code server}, it is loaded
 * once and shared by all modules, so that an upgrade opens no new pool.
 */
@NullMarked
package dev.mortise.jakarta.data;

import org.jspecify.annotations.NullMarked;
